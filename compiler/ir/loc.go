package ir

import (
	"slices"
	"strings"
)

// A Loc says where an operation or value came from. It is a small comparable
// value (but see [Loc.Canonical]), and the zero value is the unknown location.
type Loc struct {
	node      *locNode
	line, col uint32
}

// LocKind tells the forms of location apart.
type LocKind uint8

// The forms of location.
const (
	LocUnknown  LocKind = iota
	LocFile             // "file":line:col, or a range
	LocName             // "name"(child)
	LocCallSite         // callsite(callee at caller)
	LocFused            // fused<metadata>[children]
)

// locNode is the interned part of a Loc. All the positions in a file share one.
type locNode struct {
	AttrBase
	kind            LocKind
	name            string // the file's, or the location's own
	isRange         bool
	endLine, endCol uint32
	children        []Loc
	metadata        Attr
	stack           *callStack // for a call site from CalledFrom, which is not interned and has no children
}

func (n *locNode) Print(w *Writer) { w.Loc(Loc{node: n}) }

var locNodes Interner[locNode]

func internLoc(n locNode, children ...Loc) Loc {
	var k Key
	k.uint(uint64(n.kind)).String(n.name).Bool(n.isRange).uint(uint64(n.endLine)).uint(uint64(n.endCol)).Attr(n.metadata)
	for _, child := range children {
		k.internedLoc(child.Canonical()) // Key.Loc comes back here, which would put k on the heap
	}
	return Loc{node: locNodes.Get(&k, func() *locNode {
		return &locNode{
			kind: n.kind, name: strings.Clone(n.name), isRange: n.isRange, endLine: n.endLine, endCol: n.endCol,
			children: frozen(children), metadata: n.metadata,
		}
	})}
}

// Loc adds a location.
func (k *Key) Loc(l Loc) *Key { return k.internedLoc(l.Canonical()) }

func (k *Key) internedLoc(l Loc) *Key {
	if l.node == nil {
		return k.uint(0)
	}
	return k.child(&l.node.base).uint(uint64(l.line)).uint(uint64(l.col))
}

// Hash returns a hash of a canonical location. It keeps those that were made together, or are a few
// lines apart, close in a large table.
func (l Loc) Hash() uint64 {
	const near = 16
	if l.node == nil {
		return 0
	}
	id, line := l.node.id, uint64(l.line)
	return digest{id / near, line/near<<32 | uint64(l.col)}.hash() + id%near + line%near
}

// FileLoc returns the location "name":0:0. Make it once, and call At for each position.
func FileLoc(name string) Loc { return internLoc(locNode{kind: LocFile, name: name}) }

// At returns a position in the file of l, which came from FileLoc.
func (l Loc) At(line, col int) Loc { return Loc{l.node, uint32(line), uint32(col)} }

// To returns the range from the file position l to the given end.
func (l Loc) To(line, col int) Loc {
	n := locNode{kind: LocFile, name: l.Name()}
	if uint32(line) != l.line || uint32(col) != l.col {
		n.isRange, n.endLine, n.endCol = true, uint32(line), uint32(col)
	}
	return internLoc(n).At(int(l.line), int(l.col))
}

// NameLoc returns "name"(child).
func NameLoc(name string, child Loc) Loc {
	return internLoc(locNode{kind: LocName, name: name}, child)
}

// CallSiteLoc returns callsite(callee at caller).
func CallSiteLoc(callee, caller Loc) Loc {
	return internLoc(locNode{kind: LocCallSite}, callee, caller)
}

// FusedLoc combines locations under metadata, which may be nil. It drops unknown
// and repeated ones, and flattens fused ones that have the same metadata.
func FusedLoc(metadata Attr, locs ...Loc) Loc {
	var parts []Loc
	seen := make(map[Loc]bool)
	add := func(l Loc) {
		l = l.Canonical()
		if !seen[l] {
			seen[l] = true
			parts = append(parts, l)
		}
	}
	for _, l := range locs {
		if l.Kind() == LocFused && l.node.metadata == metadata {
			for _, child := range l.node.children {
				add(child)
			}
		} else if l.node != nil {
			add(l)
		}
	}
	if len(parts) == 0 {
		add(Loc{})
	}
	if len(parts) == 1 && metadata == nil {
		return parts[0]
	}
	return internLoc(locNode{kind: LocFused, metadata: metadata}, parts...)
}

// Kind returns the form of l.
func (l Loc) Kind() LocKind {
	if l.node == nil {
		return LocUnknown
	}
	return l.node.kind
}

// IsUnknown reports whether l is the zero value.
func (l Loc) IsUnknown() bool { return l.node == nil }

// Name returns the file of a file location or the name of a name location.
func (l Loc) Name() string {
	if l.node == nil {
		return ""
	}
	return l.node.name
}

// Children returns the child of a name location, the callee and caller of a call
// site, or the parts of a fused location, in a new slice.
func (l Loc) Children() []Loc { return slices.Clone(l.children()) }

func (l Loc) children() []Loc {
	if l.node == nil {
		return nil
	}
	return l.Canonical().node.children
}

// Metadata returns the metadata of a fused location, or nil.
func (l Loc) Metadata() Attr {
	if l.node == nil {
		return nil
	}
	return l.node.metadata
}

// Find returns the first location of a kind in l, searching in preorder.
func (l Loc) Find(kind LocKind) (Loc, bool) {
	if l.Kind() == kind {
		return l, true
	}
	for _, child := range l.children() {
		if found, ok := child.Find(kind); ok {
			return found, true
		}
	}
	return Loc{}, false
}

// Position returns the first file position in l, which is where a diagnostic points.
func (l Loc) Position() (file string, line, col int, ok bool) {
	l, ok = l.Find(LocFile)
	return l.Name(), int(l.line), int(l.col), ok
}

// String returns "loc(...)".
func (l Loc) String() string { return new(Writer).Loc(l).String() }

// A LocAttr is a location used as an attribute.
type LocAttr struct {
	AttrBase
	Loc Loc
}

var locAttrs Interner[LocAttr]

// LocOf returns l as an attribute.
func LocOf(l Loc) *LocAttr {
	var k Key
	return locAttrs.Get(k.Loc(l), func() *LocAttr { return &LocAttr{Loc: l} })
}

// Print implements Attr.
func (a *LocAttr) Print(w *Writer) { w.Loc(a.Loc) }

// Alias implements Aliased.
func (*LocAttr) Alias() string { return "loc" }

// Loc writes "loc(...)" with l spelled out, as for a block argument.
func (w *Writer) Loc(l Loc) *Writer {
	if w.Aliases != nil {
		w.Aliases.VisitLoc(l, false)
	}
	if w.Options.PrettyLocs {
		return w.locBody(l)
	}
	return w.Str("loc(").locBody(l).Byte(')')
}

// OpLoc writes "loc(...)" around l's alias if it has one, as for an operation.
// The alias may then be defined at the end of the file.
func (w *Writer) OpLoc(l Loc) *Writer {
	if w.Aliases != nil {
		w.Aliases.VisitLoc(l, true)
	}
	if w.Options.PrettyLocs {
		return w.locBody(l)
	}
	return w.Str("loc(").innerLoc(l).Byte(')')
}

func (w *Writer) innerLoc(l Loc) *Writer {
	if w.Aliases != nil && w.Aliases.WriteLoc(l) {
		return w
	}
	return w.locBody(l)
}

// locMetadata writes an attribute that was visited together with its location.
func (w *Writer) locMetadata(a Attr) *Writer {
	if w.Aliases == nil {
		return w.Attr(a)
	}
	w.Aliases.Unvisited(func() { w.Attr(a) })
	return w
}

func (w *Writer) locBody(l Loc) *Writer {
	n, pretty := l.Canonical().node, w.Options.PrettyLocs
	switch l.Kind() {
	case LocFile:
		if pretty {
			w.Str(n.name)
		} else {
			w.Quoted(n.name)
		}
		w.Byte(':').Int(int64(l.line)).Byte(':').Int(int64(l.col))
		if n.isRange {
			w.Str(" to ")
			if n.endLine != l.line {
				w.Int(int64(n.endLine))
			}
			w.Byte(':').Int(int64(n.endCol))
		}
	case LocName:
		w.Quoted(n.name)
		if child := n.children[0]; !child.IsUnknown() {
			w.Byte('(').innerLoc(child).Byte(')')
		}
	case LocCallSite:
		callee, caller := n.children[0], n.children[1]
		if !pretty {
			return w.Str("callsite(").innerLoc(callee).Str(" at ").innerLoc(caller).Byte(')')
		}
		w.innerLoc(callee)
		if callee.Kind() != LocName || caller.Kind() != LocFile {
			w.Byte('\n')
		}
		w.Str(" at ").innerLoc(caller)
	case LocFused:
		if !pretty {
			w.Str("fused")
		}
		if n.metadata != nil {
			w.Byte('<').locMetadata(n.metadata).Byte('>')
		}
		w.Byte('[')
		for i, child := range n.children {
			w.Comma(i).innerLoc(child)
		}
		w.Byte(']')
	default:
		if pretty {
			return w.Str("[unknown]")
		}
		w.Str("unknown")
	}
	return w
}
