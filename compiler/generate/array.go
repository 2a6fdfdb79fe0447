package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// dynamic is a size, a stride or an offset that a type leaves open. All dynamic sizes in a program
// are equal.
const dynamic = -1

// The kinds of array.
const (
	tensorKind = "tensor"
	memrefKind = "memref"
	vectorKind = "vector"
)

// An array is a tensor, a memref or a vector. It prints as its type.
type array struct {
	name, kind, elem string
	shape            []int

	// For a memref.
	root     string // the allocation or the argument that it is a view of; empty if that may vary
	strides  []int  // nil for the identity layout
	offset   int
	indexMap string // a layout that is an affine map, if it has one
}

func sizeText(n int) string {
	if n == dynamic {
		return "?"
	}
	return strconv.Itoa(n)
}

func (a array) String() string {
	var text strings.Builder
	for _, size := range a.shape {
		text.WriteString(sizeText(size) + "x")
	}
	text.WriteString(a.elem)
	if a.strides != nil {
		fmt.Fprintf(&text, ", strided<[%s], offset: %s>", commas(mapped(a.strides, sizeText)), sizeText(a.offset))
	}
	if a.indexMap != "" {
		text.WriteString(", " + a.indexMap)
	}
	return a.kind + "<" + text.String() + ">"
}

func (a array) value() value { return value{a.name, a.String()} }

func (a array) rank() int { return len(a.shape) }

func (a array) isStatic() bool { return !slices.Contains(a.shape, dynamic) }

func (a array) isEmpty() bool { return slices.Contains(a.shape, 0) }

func (a array) mayAlias(b array) bool { return a.root == b.root || a.root == "" || b.root == "" }

// shaped returns the type of the same kind and element with another shape.
func (a array) shaped(shape ...int) array { return array{kind: a.kind, elem: a.elem, shape: shape} }

// withSize returns the type with one size changed.
func (a array) withSize(dim, size int) array {
	shape := slices.Clone(a.shape)
	shape[dim] = size
	return a.shaped(shape...)
}

func product(sizes []int) int {
	n := 1
	for _, size := range sizes {
		if size == dynamic {
			return dynamic
		}
		n *= size
	}
	return n
}

// mostElements keeps the programs quick to run.
const mostElements = 200

func (g *generator) size(kind string) int {
	switch {
	case kind != vectorKind && g.dynamicSize != "" && g.oneIn(4):
		return dynamic
	case kind != vectorKind && g.styled(withEmptyRanges) && g.oneIn(12):
		return 0
	}
	return pick(g, 1, 1, 2, 2, 3, 4, 4)
}

func (g *generator) shape(kind string, rank int) []int {
	return mapped(upTo(rank), func(int) int { return g.size(kind) })
}

func (g *generator) anyRank() int { return pick(g, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4) }

// allowDynamicSizes gives the function an argument from which to read them, if the style has them.
func (g *generator) allowDynamicSizes(kind string) {
	if g.styled(withDynamicSizes) && g.oneIn(2) {
		a := g.arrayArgument(array{kind: kind, elem: g.elem, shape: []int{dynamic}})
		g.dynamicSize = g.atEntry("%s.dim %s, %s : %v", kind, a.name, g.index(0), a)
	}
}

// dynamicSizes returns the operands that an allocation of a type needs.
func (g *generator) dynamicSizes(t array) string {
	var sizes []string
	for _, size := range t.shape {
		if size == dynamic {
			sizes = append(sizes, g.dynamicSize)
		}
	}
	return commas(sizes)
}

// sizeList writes sizes as the operations that mix constants and values take them.
func (g *generator) sizeList(shape []int) string {
	return commas(mapped(shape, func(size int) string {
		if size == dynamic {
			return g.dynamicSize
		}
		return strconv.Itoa(size)
	}))
}

func (g *generator) arrayArgument(t array) array {
	t.name = g.argument(t.String()).name
	t.root = t.name
	g.arrays = append(g.arrays, t)
	return t
}

// defineArray writes an operation whose result has type t, and which later statements may use.
func (g *generator) defineArray(t array, format string, args ...any) array {
	t.name = g.temp(format, args...)
	g.arrays = append(g.arrays, t)
	return t
}

// findArray returns a visible array that suits, more often a recent one.
func (g *generator) findArray(suits func(array) bool) (found array, ok bool) {
	for _, a := range slices.Backward(g.arrays) {
		if suits(a) {
			found, ok = a, true
			if !g.oneIn(3) {
				break
			}
		}
	}
	g.consumed[found.name] = true
	return found, ok
}

// someArray returns an array of the kernel's elements, whose rank is between least and most.
func (g *generator) someArray(kind string, least, most int) array {
	a, ok := g.findArray(func(a array) bool {
		return a.kind == kind && a.elem == g.elem && least <= a.rank() && a.rank() <= most && product(a.shape) <= mostElements
	})
	if ok && !g.oneIn(8) {
		return a
	}
	return g.arrayArgument(array{kind: kind, elem: g.elem, shape: g.shape(kind, min(most, max(least, g.anyRank())))})
}

// arrayOf returns an array with the shape and the elements of t.
func (g *generator) arrayOf(t array) array {
	t = t.shaped(t.shape...)
	a, ok := g.findArray(func(a array) bool { return a.kind == t.kind && a.elem == t.elem && slices.Equal(a.shape, t.shape) })
	switch {
	case ok && !g.oneIn(3):
		return a
	case t.kind != memrefKind && t.isStatic() && !t.isEmpty() && g.oneIn(4):
		t.name = g.constant(t.String(), g.denseLiteral(t))
		return t
	}
	return g.arrayArgument(t)
}

// denseLiteral returns the elements for a constant of a static type.
func (g *generator) denseLiteral(t array) string {
	if g.oneIn(3) || product(t.shape) > mostElements {
		return "dense<" + g.literal(t.elem) + ">"
	}
	var nested func(shape []int) string
	nested = func(shape []int) string {
		if len(shape) == 0 {
			return g.literal(t.elem)
		}
		return "[" + commas(mapped(upTo(shape[0]), func(int) string { return nested(shape[1:]) })) + "]"
	}
	return "dense<" + nested(t.shape) + ">"
}

// A window is a strided part of an array.
type window struct {
	offsets, sizes, strides []int  // an offset is dynamic if a value gives it
	kept                    []int  // the dimensions that the part has; the others have size 1
	text                    string // such as "[0, %i] [2, 1] [1, 1]"
}

func (g *generator) window(shape []int) window {
	var w window
	var offsets []string
	dropsUnits := g.oneIn(3)
	for dim, whole := range shape {
		offset, size, stride := 0, whole, 1
		if whole > 0 && !g.oneIn(3) {
			stride = pick(g, 1, 1, 2)
			size = 1 + g.IntN((whole-1)/stride+1)
			offset = g.IntN(whole - (size-1)*stride)
		}
		if whole > 0 && g.styled(withEmptyRanges) && g.oneIn(16) {
			size = 0
		}
		text := strconv.Itoa(offset)
		if whole > 0 && g.styled(withIrregularAccess) && g.oneIn(3) {
			text, offset = pick(g, g.index(offset), g.unknownBelow(offset+1)), dynamic
		}
		if size != 1 || !dropsUnits {
			w.kept = append(w.kept, dim)
		}
		offsets = append(offsets, text)
		w.offsets, w.sizes, w.strides = append(w.offsets, offset), append(w.sizes, size), append(w.strides, stride)
	}
	w.text = fmt.Sprintf("[%s] [%s] [%s]", commas(offsets), g.sizeList(w.sizes), numbers(w.strides))
	return w
}

// factors returns sizes whose product is n, some of which may be 1.
func (g *generator) factors(n int) []int {
	factors := []int{n}
	if divisor := pick(g, 2, 3, 4); n > 0 && n%divisor == 0 && !g.oneIn(3) {
		factors = []int{n / divisor, divisor}
	}
	if g.oneIn(3) {
		factors = slices.Insert(factors, g.IntN(len(factors)+1), 1)
	}
	return factors
}

// reassociation writes groups of adjacent dimensions, given how many each has.
func reassociation(lengths []int) string {
	next := 0
	return "[" + commas(mapped(lengths, func(length int) string {
		next += length
		return "[" + numbers(upTo(next)[next-length:]) + "]"
	})) + "]"
}

// expandShape splits the dimensions of a tensor, or of a memref with the identity layout.
func (g *generator) expandShape(a array) {
	var shape, lengths []int
	for _, size := range a.shape {
		factors := g.factors(size)
		shape, lengths = append(shape, factors...), append(lengths, len(factors))
	}
	if a.rank() == 0 {
		shape = slices.Repeat([]int{1}, 1+g.IntN(2))
	}
	result := a
	result.shape = shape
	if result.rank() > a.rank() && result.rank() <= 5 {
		g.defineArray(result, "%s.expand_shape %s %s output_shape [%s] : %v into %v",
			a.kind, a.name, reassociation(lengths), g.sizeList(shape), a, result)
	}
}

// collapseShape is the opposite of expandShape.
func (g *generator) collapseShape(a array) {
	var shape, lengths []int
	for rest := a.shape; len(rest) > 0; {
		n := 1 + g.IntN(len(rest))
		if slices.Contains(rest[:n], dynamic) {
			n = 1
		}
		shape, lengths, rest = append(shape, product(rest[:n])), append(lengths, n), rest[n:]
	}
	if product(a.shape) == 1 && g.oneIn(2) {
		shape, lengths = nil, nil
	}
	result := a
	result.shape = shape
	if result.rank() < a.rank() {
		g.defineArray(result, "%s.collapse_shape %s %s : %v into %v", a.kind, a.name, reassociation(lengths), a, result)
	}
}
