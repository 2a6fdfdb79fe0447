package alias

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// forkState holds a fork's visits until Join, as aliases are numbered in the order of the whole text.
type forkState struct {
	visits []postponedVisit // the first of each entity
	hasLoc bool             // it has written a location, whose visit cannot be postponed
}

type postponedVisit struct {
	entity ir.Entity
	inline printFunc
}

// Fork makes w the Writer of a part of some text, which may be written on another goroutine.
func Fork(w *ir.Writer) *Table {
	t := Use(w)
	t.fork = new(forkState)
	return t
}

func (t *Table) postpone(e ir.Entity, inline printFunc) {
	if _, seen := t.entities[e]; !seen {
		t.entities[e] = nil
		t.fork.visits = append(t.fork.visits, postponedVisit{e, inline})
	}
}

// Join appends the text of each fork. It does nothing and reports false if any has a location that
// is not an attribute.
func (t *Table) Join(forks []*Table) bool {
	if slices.ContainsFunc(forks, func(part *Table) bool { return part.fork.hasLoc }) {
		return false
	}
	for _, part := range forks {
		t.join(part)
	}
	return true
}

func (t *Table) join(part *Table) {
	for _, v := range part.fork.visits {
		t.visit(v.entity, v.inline, false)
	}
	pages := t.w.Pages()
	for _, h := range part.holes {
		h.page += len(pages)
		t.holes = grow.Append(t.holes, h)
	}
	t.w.FullPages, t.w.Buf = append(pages, part.w.FullPages...), part.w.Buf
}
