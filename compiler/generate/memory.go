package generate

import (
	"fmt"
	"strings"
)

// A buffer is a memref whose every element has been written.
type buffer struct {
	value
	elem  string
	shape []int
	plain bool // it has the identity layout and a static shape
}

func shapeText(shape []int) string {
	var text strings.Builder
	for _, size := range shape {
		fmt.Fprintf(&text, "%dx", size)
	}
	return text.String()
}

func (g *generator) elemType() string {
	for {
		if t := g.anyType(); t != "i1" {
			return t
		}
	}
}

func (g *generator) newBuffer() buffer {
	elem, shape := g.elemType(), pick(g, []int{1}, []int{4}, []int{4}, []int{2, 3})
	return buffer{value{g.fresh("%m"), "memref<" + shapeText(shape) + elem + ">"}, elem, shape, true}
}

func (g *generator) allocate() {
	b, name := g.newBuffer(), "alloc"
	if g.depth == 1 && g.has(Stack) && (!g.has(Heap) || g.IntN(2) == 0) {
		name = "alloca"
	}
	g.line("%s = memref.%s() : %s", b.name, name, b.typ)
	g.eachIndex(b.shape, nil, func(indices string) {
		g.line("memref.store %s, %s[%s] : %s", g.operand(b.elem), b.name, indices, b.typ)
	})
	g.memory = append(g.memory, b)
}

func (g *generator) eachIndex(shape []int, outer []string, visit func(indices string)) {
	if len(shape) == 0 {
		visit(strings.Join(outer, ", "))
		return
	}
	for i := range shape[0] {
		g.eachIndex(shape[1:], append(outer, g.constant("index", i)), visit)
	}
}

func (g *generator) indices(shape []int) string {
	indices := make([]string, len(shape))
	for i, size := range shape {
		indices[i] = g.indexBelow(size)
	}
	return strings.Join(indices, ", ")
}

func (g *generator) access() {
	if len(g.memory) == 0 {
		return
	}
	b := pick(g, g.memory...)
	if g.IntN(2) == 0 {
		g.define(b.elem, "memref.load %s[%s] : %s", b.name, g.indices(b.shape), b.typ)
	} else {
		g.line("memref.store %s, %s[%s] : %s", g.operand(b.elem), b.name, g.indices(b.shape), b.typ)
	}
}

// view gives some memory a second name, through which it may be changed.
func (g *generator) view() {
	if len(g.memory) == 0 {
		return
	}
	b := pick(g, g.memory...)
	view := buffer{elem: b.elem, shape: b.shape}
	switch {
	case !b.plain:
		return
	case len(b.shape) == 2:
		view.typ, view.shape, view.plain = "memref<6x"+b.elem+">", []int{6}, true
		view.name = g.temp("memref.collapse_shape %s [[0, 1]] : %s into %s", b.name, b.typ, view.typ)
	case b.shape[0] >= 4 && g.IntN(2) == 0:
		view.typ, view.shape = "memref<2x"+b.elem+", strided<[2], offset: ?>>", []int{2}
		view.name = g.temp("memref.subview %s[%s] [2] [2] : %s to %s", b.name, g.indexBelow(2), b.typ, view.typ)
	default:
		view.typ = "memref<?x" + b.elem + ">"
		view.name = g.temp("memref.cast %s : %s to %s", b.name, b.typ, view.typ)
	}
	g.memory = append(g.memory, view)
}

// tensorOps makes a tensor, changes it a few times and reads an element of it.
func (g *generator) tensorOps() {
	elem := g.elemType()
	whole, half, square := "tensor<4x"+elem+">", "tensor<2x"+elem+">", "tensor<2x2x"+elem+">"
	create := func() string {
		switch g.IntN(3) {
		case 0:
			return g.temp("tensor.splat %s : %s", g.operand(elem), whole)
		case 1:
			return g.constant(whole, fmt.Sprintf("dense<[%s, %s, %s, %s]>", g.literal(elem), g.literal(elem), g.literal(elem), g.literal(elem)))
		}
		return g.temp("tensor.from_elements %s : %s", names(g.operands([]string{elem, elem, elem, elem})), whole)
	}
	slice := func() string { return fmt.Sprintf("[%s] [2] [%d]", g.indexBelow(2), 1+g.IntN(2)) }
	t := create()
	for range g.IntN(4) {
		switch g.IntN(4) {
		case 0:
			t = g.temp("tensor.insert %s into %s[%s] : %s", g.operand(elem), t, g.indexBelow(4), whole)
		case 1:
			part := g.temp("tensor.extract_slice %s%s : %s to %s", pick(g, t, create()), slice(), whole, half)
			t = g.temp("tensor.insert_slice %s into %s%s : %s into %s", part, t, slice(), half, whole)
		case 2:
			t = g.temp("tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : %s into %s", t, whole, square)
			g.define(elem, "tensor.extract %s[%s] : %s", t, g.indices([]int{2, 2}), square)
			t = g.temp("tensor.collapse_shape %s [[0, 1]] : %s into %s", t, square, whole)
		default:
			t = g.temp("arith.%s %s, %s : %s", map[bool]string{true: "subi", false: "subf"}[isInt(elem)], t, create(), whole)
		}
	}
	g.define(elem, "tensor.extract %s[%s] : %s", t, g.indexBelow(4), whole)
}
