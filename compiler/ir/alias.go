package ir

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/grow"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// An alias's name depends on every other alias in the file, so MLIR prints a file
// twice. We print it once, leave a hole wherever an alias may go, and fill the
// holes in Finish. Interning records which entities contain anything that needs
// a hole, so the others are printed without a look-up.

// An aliasNode is a visited location, or a visited entity that is or contains
// something aliasable.
type aliasNode struct {
	entity   Entity // nil for a location
	loc      Loc
	name     string // empty if it has no alias of its own
	depth    int    // definitions are sorted by it, so that they precede their uses
	isType   bool
	deferred bool // defined after the operations
	children []*aliasNode
}

type hole struct {
	page, offset int
	node         *aliasNode // if nil, entity is looked up when the hole is filled
	entity       Entity
	form         form
}

type aliasTable struct {
	entities  map[Entity]*aliasNode
	locs      hashstack.Stack[*aliasNode]
	named     []*aliasNode // in order of first visit
	holes     []hole
	parent    *aliasNode // the node whose contents are being visited
	defining  *aliasNode // the node whose definition is being written
	fork      *forkState // nil unless the Writer is one
	unvisited bool
	finished  bool // the names are final
}

func aliasOf(e Entity) string {
	if a, ok := e.(Aliased); ok {
		return a.Alias()
	}
	return ""
}

// UseAliases makes w print aliases. Its text is then not whole until Finish.
//
// Aliases are numbered in the order of their first visit. Printing something
// visits it; Visit, VisitLoc and Unvisited are for where MLIR's order differs from
// the text's. It visits an operation's location before the operation, and a
// generic operation's regions, then its types, then its attributes.
func (w *Writer) UseAliases() {
	w.aliases = &aliasTable{entities: map[Entity]*aliasNode{}}
}

// Unvisited calls print, whose output uses only aliases that are visited elsewhere.
func (w *Writer) Unvisited(print func()) {
	t := w.aliases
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
func (w *Writer) Visit(e Entity) {
	if t := w.aliases; t != nil && e != nil && e.header().nest.aliasable && t.visiting() {
		w.visit(e, fullForm, false)
	}
}

// VisitLoc is Visit for a location. An operation's location is deferrable: it is
// defined at the end of the file unless something else refers to it too.
func (w *Writer) VisitLoc(l Loc, deferrable bool) {
	if t := w.aliases; t != nil && t.fork != nil {
		t.fork.hasLoc = true
	} else if t != nil && t.visiting() {
		w.visitLoc(l, deferrable || t.parent != nil && t.parent.deferred)
	}
}

func (t *aliasTable) visiting() bool { return !t.unvisited && !t.finished }

func (w *Writer) visit(e Entity, f form, deferrable bool) {
	t := w.aliases
	if t.fork != nil {
		t.postpone(e, f)
		return
	}
	if a, ok := e.(*LocAttr); ok {
		w.visitLoc(a.Loc, deferrable)
		return
	}
	n := t.entities[e]
	if n == nil {
		_, isType := e.(Type)
		n = &aliasNode{entity: e, name: aliasOf(e), isType: isType, deferred: deferrable}
		t.entities[e] = n
		outer, end := t.enter(n), len(w.Buf)
		w.inline(e, f) // only to learn what it contains
		t.parent, w.Buf = outer, w.Buf[:end]
	}
	t.reached(n, deferrable)
}

// nodeOf returns the node of a visited location, or nil.
func (t *aliasTable) nodeOf(l Loc) *aliasNode {
	const few = 4 // children, among which a search costs less than a look-up in a large table
	l = l.interned()
	if t.defining != nil && len(t.defining.children) <= few {
		for _, n := range t.defining.children {
			if n.entity == nil && n.loc == l {
				return n
			}
		}
	}
	for _, n := range t.locs.Candidates(l.hash()) {
		if (*n).loc == l {
			return *n
		}
	}
	return nil
}

func (w *Writer) visitLoc(l Loc, deferrable bool) {
	t, l := w.aliases, l.interned()
	n := t.nodeOf(l)
	if n == nil {
		n = &aliasNode{loc: l, name: "loc", deferred: deferrable}
		t.locs.Push(l.hash(), n)
		outer := t.enter(n)
		if m := l.Metadata(); m != nil && m.header().nest.aliasable {
			w.visit(m, fullForm, deferrable)
		}
		for _, child := range l.children() {
			if l.Kind() != LocName || !child.IsUnknown() { // which is not printed
				w.visitLoc(child, deferrable)
			}
		}
		t.parent = outer
	}
	t.reached(n, deferrable)
}

// enter starts the visit of a new node's contents, and returns the previous parent.
func (t *aliasTable) enter(n *aliasNode) (outer *aliasNode) {
	if n.name != "" {
		n.depth = 1
		t.named = grow.Append(t.named, n)
	}
	outer, t.parent = t.parent, n
	return outer
}

func (t *aliasTable) reached(n *aliasNode, deferrable bool) {
	if !deferrable {
		n.defineFirst()
	}
	if p := t.parent; p != nil && n.depth > 0 {
		p.children = append(p.children, n)
		p.depth = max(p.depth, n.depth+1)
	}
}

func (n *aliasNode) defineFirst() {
	if n.deferred {
		n.deferred = false
		for _, child := range n.children {
			child.defineFirst()
		}
	}
}

// aliased deals with e and reports true, unless e is to be printed inline now.
func (w *Writer) aliased(e Entity, f form) bool {
	t, b := w.aliases, e.header()
	switch {
	case !b.nest.aliasable:
		return false
	case t.finished:
		if a, ok := e.(*LocAttr); ok {
			return w.writeAlias(t.nodeOf(a.Loc))
		}
		return w.writeAlias(t.entities[e])
	case t.parent != nil:
		w.visit(e, f, t.parent.deferred)
		w.Byte(' ') // a stripped form that prints nothing would be visited again in full
		return true
	case !t.unvisited:
		w.visit(e, f, false)
	}
	if b.late {
		t.holes = grow.Append(t.holes, hole{page: len(w.pages), offset: len(w.Buf), entity: e, form: f})
		w.Byte(holeMark)
	}
	return b.late
}

// holeMark stands in Buf for a hole, so that printers can see that something is there.
const holeMark = '#'

func (w *Writer) writeAlias(n *aliasNode) bool {
	switch t := w.aliases; {
	case n == nil || n.name == "":
		return false
	case t.finished:
		w.Str(n.name)
	case t.parent == nil:
		t.holes = grow.Append(t.holes, hole{page: len(w.pages), offset: len(w.Buf), node: n})
		w.Byte(holeMark)
	}
	return true
}

// Finish puts the aliases in place, and their definitions around the text, which should end in a
// newline. More may be written afterwards, such as [Writer.FileMetadata].
func (w *Writer) Finish() {
	t := w.aliases
	if t.finished = true; len(t.holes) == 0 && len(t.named) == 0 {
		return
	}
	t.assignNames()
	body, holes := w.Pages(), t.holes
	w.pages, w.Buf = nil, nil
	w.defineAliases(false)
	for i, page := range body {
		done := 0
		for ; len(holes) > 0 && holes[0].page == i; holes = holes[1:] {
			h := &holes[0]
			w.Buf = append(w.Paginate().Buf, page[done:h.offset]...)
			if done = h.offset + 1; !w.writeAlias(h.node) {
				w.entity(h.entity, h.form)
			}
		}
		if rest := page[done:]; len(rest) <= cap(w.Buf)-len(w.Buf) {
			w.Buf = append(w.Buf, rest...)
		} else {
			w.pages, w.Buf = append(w.pages, w.Buf, rest), w.Buf[len(w.Buf):]
		}
		body[i] = nil
	}
	w.defineAliases(true)
}

// assignNames sorts the definitions and numbers their names. They are many and their kinds are few,
// so it sorts the kinds.
func (t *aliasTable) assignNames() {
	type kind struct {
		depth       int
		sigil, name string
	}
	byKind := map[kind][]*aliasNode{}
	for _, n := range t.named {
		k := kind{n.depth, "#", sanitizeAlias(n.name)}
		if n.isType {
			k.sigil = "!"
		}
		byKind[k] = grow.Append(byKind[k], n)
	}
	kinds := slices.SortedFunc(maps.Keys(byKind), func(a, b kind) int {
		return cmp.Or(a.depth-b.depth, cmp.Compare(a.sigil, b.sigil), cmp.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	t.named = t.named[:0]
	for _, k := range kinds {
		stem, first := k.sigil+k.name, counts[k.name]
		for i, n := range byKind[k] {
			if n.name = stem; first+i > 0 {
				n.name += strconv.Itoa(first + i)
			}
		}
		counts[k.name] += len(byKind[k])
		t.named = append(t.named, byKind[k]...)
	}
}

// sanitizeAlias makes name an identifier that a numeric suffix cannot confuse.
func sanitizeAlias(name string) string {
	clean := make([]byte, 0, 32)
	if !ascii.IsLetter(name[0]) && ascii.IsAlnum(name[0]) {
		clean = append(clean, '_')
	}
	for i := range len(name) {
		switch c := name[i]; {
		case ascii.IsAlnum(c) || c == '$' || c == '_' || c == '-':
			clean = append(clean, c)
		case c == ' ':
			clean = append(clean, '_')
		default:
			clean = append(clean, ascii.HexDigits[c>>4], ascii.HexDigits[c&15])
		}
	}
	if last := name[len(name)-1]; ascii.IsDigit(last) {
		clean = append(clean, '_')
	}
	if string(clean) == name {
		return name
	}
	return string(clean)
}

func (w *Writer) defineAliases(deferred bool) {
	for _, n := range w.aliases.named {
		if n.deferred != deferred {
			continue
		}
		w.aliases.defining = n
		w.Paginate().Str(n.name).Str(" = ")
		if n.entity != nil {
			n.entity.Print(w)
		} else {
			w.Loc(n.loc)
		}
		w.Byte('\n')
	}
}

// exploring reports whether what is being printed will be thrown away, as it is
// printed only to find the aliases inside it.
func (w *Writer) exploring() bool { return w.aliases != nil && w.aliases.parent != nil }

// A numbering lists things in the order in which the final text mentions them.
type numbering[T comparable] struct {
	order []T
	index map[T]int
}

func (n *numbering[T]) number(w *Writer, v T) int {
	i, ok := n.index[v]
	if !ok && !w.exploring() {
		if n.index == nil {
			n.index = map[T]int{}
		}
		i = len(n.order)
		n.index[v], n.order = i, append(n.order, v)
	}
	return i
}
