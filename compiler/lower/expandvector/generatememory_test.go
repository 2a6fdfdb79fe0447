package expandvector_test

import (
	"fmt"
	"slices"
	"strings"
)

// memory is a generated memref, which views a global.
type memory struct {
	name, typ    string
	global, flat string // the global and its type
	length       int
}

// memory makes a memref with these sizes, whose last stride is 1 unless it may be spread.
func (g *generator) memory(sizes []int, elem string, maySpread bool) memory {
	strides, length := make([]int, len(sizes)), 1
	if maySpread && g.IntN(3) == 0 {
		length = 2
	}
	var shape string
	sizeOperands, strideOperands, strideTypes := make([]string, len(sizes)), make([]string, len(sizes)), make([]string, len(sizes))
	for i, size := range slices.Backward(sizes) {
		strides[i] = length
		length *= size
		sizeOperands[i], strideOperands[i], strideTypes[i] = fmt.Sprint(size), fmt.Sprint(strides[i]), fmt.Sprint(strides[i])
		if g.flip() {
			sizeOperands[i], shape = g.index(size), "?x"+shape
		} else {
			shape = fmt.Sprint(size, "x", shape)
		}
		if g.flip() && (maySpread || i < len(sizes)-1) {
			strideOperands[i], strideTypes[i] = g.index(strides[i]), "?"
		}
	}
	m := memory{flat: fmt.Sprintf("memref<%dx%s>", length+1, elem), length: length + 1}
	m.typ = fmt.Sprintf("memref<%s%s, strided<[%s], offset: 1>>", shape, elem, join(strideTypes))
	symbol := strings.Replace(g.name(), "%", "@", 1)
	fmt.Fprintf(&g.top, "memref.global \"private\" %s : %s = dense<%s>\n", symbol, m.flat, g.literal([]dim{{size: m.length}}, elem, 99))
	m.global = g.let("memref.get_global %s : %s", symbol, m.flat)
	m.name = g.let("memref.reinterpret_cast %s to offset: [1], sizes: [%s], strides: [%s] : %s to %s",
		m.global, join(sizeOperands), join(strideOperands), m.flat, m.typ)
	return m
}

// showMemory prints each element of the global.
func (g *generator) showMemory(m memory, elem string) {
	counter := g.name()
	g.line("scf.for %s = %s to %s step %s {", counter, g.index(0), g.index(m.length), g.index(1))
	g.line("vector.print %s : %s punctuation <comma>", g.let("memref.load %s[%s] : %s", m.global, counter, m.flat), elem)
	g.line("}")
	g.line("vector.print punctuation <newline>")
}

// storedElem returns an element type for a memref. MLIR packs the lanes of an i1 or an i24 in memory.
func (g *generator) storedElem() string {
	if !g.portable && !g.scalable && g.IntN(4) == 0 {
		return g.oneOf("i1", "i24")
	}
	return g.elem()
}

// room returns how many elements a dimension can need.
func (d dim) room() int {
	if d.scalable {
		return 2 * d.size
	}
	return d.size
}

func (g *generator) transfer() {
	dims, elem, reads := g.dims(1, 3), g.storedElem(), g.flip()
	along := g.Perm(len(dims) + g.IntN(2))
	sizes, starts := make([]int, len(along)), make([]string, len(along))
	var inBounds []bool
	for i, base := range along {
		start, extent := g.IntN(3), 1
		if i < len(dims) {
			extent = dims[i].room()
			inBounds = append(inBounds, g.flip())
		}
		sizes[base], starts[base] = start+extent, g.index(start)
		switch {
		case i >= len(dims):
		case reads && g.IntN(4) == 0:
			along[i], inBounds[i] = -1, true
		case !inBounds[i]:
			sizes[base] = 1 + g.IntN(start+extent)
		}
	}
	m, along := g.memory(sizes, elem, !g.portable || !slices.Contains(along, -1)), along[:len(dims)]
	var maskDims []dim
	for base := range sizes {
		if i := slices.Index(along, base); i >= 0 {
			maskDims = append(maskDims, dims[i])
		}
	}
	if len(maskDims) == 0 {
		maskDims = []dim{{size: 1}}
	}
	canMask := !hasScalable(maskDims[:len(maskDims)-1]) && (!g.portable || !slices.Contains(along, -1) && slices.IsSorted(along))
	tail := fmt.Sprintf(" {in_bounds = [%s], permutation_map = %s} : ", join(inBounds), mapOf(len(sizes), along))
	ownMask := canMask && g.flip()
	if ownMask {
		tail = ", " + g.input(maskDims, "i1").name + tail
	}
	if !canMask || ownMask && g.portable {
		maskDims = nil
	}
	place, t := m.name+"["+join(starts)+"]", typeOf(dims, elem)
	if reads {
		read := fmt.Sprintf("vector.transfer_read %s, %s%s%s, %s", place, g.input(nil, elem).name, tail, m.typ, t)
		g.showMasked(maskDims, t, "%s", read)
		if maskDims != nil && !g.portable {
			mask := g.input(maskDims, "i1")
			g.show(t, "vector.mask %s, %s { %s } : %s -> %s", mask.name, g.input(dims, elem).name, read, mask.typ(), t)
		}
		return
	}
	write := fmt.Sprintf("vector.transfer_write %s, %s%s%s, %s", g.input(dims, elem).name, place, tail, t, m.typ)
	if maskDims != nil && g.flip() {
		mask := g.input(maskDims, "i1")
		write = fmt.Sprintf("vector.mask %s { %s } : %s", mask.name, write, mask.typ())
	}
	g.line("%s", write)
	g.showMemory(m, elem)
}

func (g *generator) access() {
	dims, elem := g.dims(1, 2), g.storedElem()
	if g.portable {
		dims = dims[:1]
	}
	var sizes []int
	var starts []string
	for _, d := range append(g.fixed(0, 1), dims...) {
		start := g.IntN(3)
		sizes, starts = append(sizes, start+d.room()), append(starts, g.index(start))
	}
	m := g.memory(sizes, elem, false)
	place, v, mask := m.name+"["+join(starts)+"]", g.input(dims, elem), g.input(dims, "i1")
	g.show(v.typ(), "vector.load %s : %s, %s", place, m.typ, v.typ())
	g.line("vector.store %s, %s : %s, %s", g.input(dims, elem).name, place, m.typ, v.typ())
	pairs := [][2]string{{"maskedload", "maskedstore"}, {"expandload", "compressstore"}}
	if hasScalable(dims) {
		pairs = pairs[:1]
	}
	for _, pair := range pairs {
		rest := fmt.Sprintf("%s, %s, %s : %s, %s, %s", place, mask.name, v.name, m.typ, mask.typ(), v.typ())
		g.show(v.typ(), "vector.%s %s into %s", pair[0], rest, v.typ())
		g.line("vector.%s %s", pair[1], rest)
		g.showMemory(m, elem)
	}
}

func (g *generator) gather() {
	dims, elem := g.dims(1, 2), g.storedElem()
	if g.portable {
		dims = dims[:1]
	}
	m := g.memory([]int{2, 12}, elem, !g.portable)
	steps, mask, v := g.input(dims, g.oneOf("i8", "i32", "index")), g.input(dims, "i1"), g.input(dims, elem)
	rest := fmt.Sprintf("%s[%s, %s][%s], %s, %s : %s, %s, %s, %s",
		m.name, g.index(1), g.index(2), steps.name, mask.name, v.name, m.typ, steps.typ(), mask.typ(), v.typ())
	if g.portable {
		dims = nil
	}
	g.showMasked(dims, v.typ(), "vector.gather %s into %s", rest, v.typ())
	g.line("vector.scatter %s", rest)
	g.showMemory(m, elem)
}
