// Package alias prints types, attributes and locations under names such as #map, and defines those
// names around the text.
//
// An alias's name depends on every other alias in the file, so MLIR prints a file twice. This package
// prints it once, leaves a hole wherever an alias may go, and fills the holes in [Table.Finish].
//
// Aliases are numbered in the order of their first visit. Printing something visits it. Visit,
// VisitLoc and Unvisited are for where MLIR's order differs from the text's: it visits an operation's
// location before the operation, and a generic operation's regions, then its types, then its attributes.
package alias

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// A Table holds the aliases of one Writer, and is its [ir.Aliaser].
type Table struct {
	w         *ir.Writer
	entities  map[ir.Entity]*node
	locs      hashstack.Stack[*node]
	named     []*node // those with an alias, in order of first visit
	holes     []hole
	parent    *node      // the node whose contents are being visited
	defining  *node      // the node whose definition is being written
	fork      *forkState // nil unless the table came from Fork
	unvisited bool       // inside a call to Unvisited
	finished  bool       // the names are final
}

// A node is a visited location, or a visited entity that has an alias or contains one.
type node struct {
	entity   ir.Entity // nil for a location
	loc      ir.Loc
	name     string // empty if it has no alias of its own
	depth    int    // definitions are sorted by it, so that they precede their uses
	isType   bool
	deferred bool // defined after the operations
	children []*node
}

// printFunc writes an entity itself, in the form that its place in the text calls for.
type printFunc = func(*ir.Writer, ir.Entity)

func printInFull(w *ir.Writer, e ir.Entity) { e.Print(w) }

// A hole is a place in the text for a node's alias, or for an entity whose text is not known yet.
type hole struct {
	page, offset int
	node         *node // nil for an entity
	entity       ir.Entity
	inline       printFunc
}

// holeMark stands in the text for a hole, so that printers can see that something is there.
const holeMark = '#'

// Use makes w print aliases. Its text is then not whole until [Table.Finish].
func Use(w *ir.Writer) *Table {
	t := &Table{w: w, entities: map[ir.Entity]*node{}}
	w.Aliases = t
	return t
}

// Unvisited calls print, whose output uses only aliases that are visited elsewhere. Like Visit and
// VisitLoc, it may be called on a nil Table.
func (t *Table) Unvisited(print func()) {
	if t == nil {
		print()
		return
	}
	saved := t.unvisited
	t.unvisited = true
	print()
	t.unvisited = saved
}

// Visit gives aliases to e and what it contains, without printing it.
func (t *Table) Visit(e ir.Entity) {
	if t != nil && e != nil && ir.Summarize(e).HoldsLate && t.visiting() {
		t.visit(e, printInFull, false)
	}
}

// VisitLoc is Visit for a location. An operation's location is deferrable: it is defined at the end
// of the file unless something else refers to it too.
func (t *Table) VisitLoc(l ir.Loc, deferrable bool) {
	switch {
	case t == nil:
	case t.fork != nil:
		t.fork.hasLoc = true
	case t.visiting():
		t.visitLoc(l, deferrable || t.parent != nil && t.parent.deferred)
	}
}

func (t *Table) visiting() bool { return !t.unvisited && !t.finished }

// Exploring implements [ir.Aliaser].
func (t *Table) Exploring() bool { return t.parent != nil }

func (t *Table) visit(e ir.Entity, inline printFunc, deferrable bool) {
	if t.fork != nil {
		t.postpone(e, inline)
		return
	}
	if a, ok := e.(*ir.LocAttr); ok {
		t.visitLoc(a.Loc, deferrable)
		return
	}
	n := t.entities[e]
	if n == nil {
		n = &node{entity: e, isType: ir.Is[ir.Type](e), deferred: deferrable}
		if a, ok := e.(ir.Aliased); ok {
			n.name = a.Alias()
		}
		t.entities[e] = n
		outer := t.enter(n)
		end := len(t.w.Buf)
		inline(t.w, e) // only to learn what it contains
		t.w.Buf = t.w.Buf[:end]
		t.parent = outer
	}
	t.addToParent(n, deferrable)
}

// nodeOf returns the node of a visited location, or nil.
func (t *Table) nodeOf(l ir.Loc) *node {
	const fewChildren = 4 // a search among so few costs less than a look-up in a large table
	l = l.Canonical()
	if t.defining != nil && len(t.defining.children) <= fewChildren {
		for _, n := range t.defining.children {
			if n.entity == nil && n.loc == l {
				return n
			}
		}
	}
	for _, n := range t.locs.Candidates(l.Hash()) {
		if (*n).loc == l {
			return *n
		}
	}
	return nil
}

func (t *Table) visitLoc(l ir.Loc, deferrable bool) {
	l = l.Canonical()
	n := t.nodeOf(l)
	if n == nil {
		n = &node{loc: l, name: "loc", deferred: deferrable}
		t.locs.Push(l.Hash(), n)
		outer := t.enter(n)
		if m := l.Metadata(); m != nil && ir.Summarize(m).HoldsLate {
			t.visit(m, printInFull, deferrable)
		}
		for _, child := range l.Children() {
			if l.Kind() != ir.LocName || !child.IsUnknown() { // a name's unknown child is not printed
				t.visitLoc(child, deferrable)
			}
		}
		t.parent = outer
	}
	t.addToParent(n, deferrable)
}

// enter starts the visit of a new node's contents, and returns the previous parent.
func (t *Table) enter(n *node) (outer *node) {
	if n.name != "" {
		n.depth = 1
		t.named = grow.Append(t.named, n)
	}
	outer = t.parent
	t.parent = n
	return outer
}

// addToParent ends each visit of a node.
func (t *Table) addToParent(n *node, deferrable bool) {
	if !deferrable {
		n.defineBeforeOps()
	}
	if p := t.parent; p != nil && n.depth > 0 {
		p.children = append(p.children, n)
		p.depth = max(p.depth, n.depth+1)
	}
}

func (n *node) defineBeforeOps() {
	if n.deferred {
		n.deferred = false
		for _, child := range n.children {
			child.defineBeforeOps()
		}
	}
}

// WriteEntity implements [ir.Aliaser].
func (t *Table) WriteEntity(e ir.Entity, inline printFunc) bool {
	switch {
	case t.finished:
		if a, ok := e.(*ir.LocAttr); ok {
			return t.WriteLoc(a.Loc)
		}
		return t.writeAlias(t.entities[e])
	case t.parent != nil:
		t.visit(e, inline, t.parent.deferred)
		t.w.Byte(' ') // a stripped form that prints nothing would be visited again in full
		return true
	case !t.unvisited:
		t.visit(e, inline, false)
	}
	if !ir.Summarize(e).Late {
		return false
	}
	t.leave(hole{entity: e, inline: inline})
	return true
}

// WriteLoc implements [ir.Aliaser].
func (t *Table) WriteLoc(l ir.Loc) bool { return t.writeAlias(t.nodeOf(l)) }

// writeAlias writes the node's alias or a hole for it, and reports whether it has one.
func (t *Table) writeAlias(n *node) bool {
	switch {
	case n == nil || n.name == "":
		return false
	case t.finished:
		t.w.Str(n.name)
	case t.parent == nil:
		t.leave(hole{node: n})
	}
	return true
}

// leave puts a hole at the end of the text.
func (t *Table) leave(h hole) {
	h.page, h.offset = len(t.w.FullPages), len(t.w.Buf)
	t.holes = grow.Append(t.holes, h)
	t.w.Byte(holeMark)
}
