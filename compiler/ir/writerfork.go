package ir

import (
	"slices"

	"github.com/mlirtest/mlirtest/internal/grow"
)

// forkState is what a forked Writer keeps, as aliases are numbered in the order of the whole text.
type forkState struct {
	visits []forkVisit // the first of each entity
	hasLoc bool        // it has written a location, which cannot wait
}

type forkVisit struct {
	entity Entity
	form   form
}

// Fork returns a Writer for a part of w's text that is written on another goroutine.
// w must use aliases.
func (w *Writer) Fork() *Writer {
	return &Writer{Options: w.Options, aliases: &aliasTable{entities: map[Entity]*aliasNode{}, fork: new(forkState)}}
}

func (t *aliasTable) postpone(e Entity, f form) {
	if _, seen := t.entities[e]; !seen {
		t.entities[e], t.fork.visits = nil, append(t.fork.visits, forkVisit{e, f})
	}
}

// Join appends the text of each fork. It does nothing and reports false if any has a location that
// is not an attribute.
func (w *Writer) Join(forks []*Writer) bool {
	if slices.ContainsFunc(forks, func(fork *Writer) bool { return fork.aliases.fork.hasLoc }) {
		return false
	}
	for _, fork := range forks {
		w.join(fork)
	}
	return true
}

func (w *Writer) join(fork *Writer) {
	for _, v := range fork.aliases.fork.visits {
		w.visit(v.entity, v.form, false)
	}
	w.pages = w.Pages()
	for _, h := range fork.aliases.holes {
		h.page += len(w.pages)
		w.aliases.holes = grow.Append(w.aliases.holes, h)
	}
	w.pages, w.Buf = append(w.pages, fork.pages...), fork.Buf
}
