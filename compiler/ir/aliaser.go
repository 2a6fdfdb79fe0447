package ir

// An Aliaser lets a [Writer] print names in the place of types, attributes and locations. The
// printer of a whole file has one.
type Aliaser interface {
	// WriteEntity is offered each entity whose [Summary] has HoldsLate. It reports false if the
	// entity is to be written now, as inline writes it.
	WriteEntity(e Entity, inline func(*Writer, Entity)) bool
	// VisitLoc is told of each location before it is written. The alias of a deferrable one may be
	// defined at the end of the file.
	VisitLoc(l Loc, deferrable bool)
	// WriteLoc writes the alias of a location, and reports whether it has one.
	WriteLoc(l Loc) bool
	// Unvisited calls print, whose output must not give rise to new aliases.
	Unvisited(print func())
	// Exploring reports whether the text being written will be thrown away, as it is written only
	// to find the aliases inside it.
	Exploring() bool
}

func (w *Writer) exploring() bool { return w.Aliases != nil && w.Aliases.Exploring() }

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
		n.index[v] = i
		n.order = append(n.order, v)
	}
	return i
}
