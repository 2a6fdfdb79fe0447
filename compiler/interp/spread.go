package interp

import (
	"slices"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// spread is how machine code holds the values of one type: as a list of words. Only a flat value can
// have poison in it. Any other poison takes the code back to the interpreter.
type spread struct {
	kind   spreadKind
	t      ir.Type
	words  []wordSpec
	rank   int
	leaves []leaf // the scalars of a scalar or a flat value
}

type spreadKind uint8

const (
	asScalar spreadKind = iota // its bits
	asFlat                     // each scalar of a small vector or aggregate, then a mask of those that are poison, and one of those that are undef
	asMemRef                   // the base, the data and the offset, then the sizes and the strides
	asTensor                   // a handle, the addresses of the elements and of the poison bitmap or 0, then the sizes
	asHandle                   // a number that stands for the Value
)

// The places of some words.
const (
	memRefData, memRefOffset            = 1, 2
	tensorData, tensorPoison, firstSize = 1, 2, 3
)

// maxLeaves is how many scalars a flat value may have: one for each bit of a mask.
const maxLeaves = 64

type wordSpec struct {
	class jit.Class
	fixed bool // the type says what it is
	bits  uint64
}

type leaf struct {
	t      ir.Type
	offset int64 // in memory
}

func (m *Machine) spreadOf(t ir.Type) *spread {
	s := m.spreads[t]
	if s == nil {
		s = m.newSpread(t)
		m.spreads[t] = s
	}
	return s
}

func (m *Machine) newSpread(t ir.Type) *spread {
	s := &spread{t: t, kind: asHandle, words: make([]wordSpec, 1)}
	sizes := func(list ...int64) {
		for _, n := range list {
			s.words = append(s.words, wordSpec{fixed: n != ir.Dynamic, bits: uint64(n)})
		}
	}
	if memref, ok := t.(*ir.MemRefType); ok {
		strides, offset, known := memref.Strides()
		if !known {
			strides, offset = slices.Repeat([]int64{ir.Dynamic}, memref.Rank()), ir.Dynamic
		}
		s.kind, s.rank = asMemRef, memref.Rank()
		sizes(slices.Concat([]int64{ir.Dynamic, offset}, memref.Shape(), strides)...)
	} else if tensor, ok := t.(*ir.TensorType); ok && m.isWord(tensor.Elem()) && !ir.Is[layout.Pointer](tensor.Elem()) {
		s.kind, s.rank = asTensor, tensor.Rank()
		sizes(append([]int64{ir.Dynamic, ir.Dynamic}, tensor.Shape()...)...)
	} else if m.addLeaves(s, t, 0) {
		s.kind, s.words = asScalar, nil
		for _, l := range s.leaves {
			s.words = append(s.words, wordSpec{class: classOf(l.t)})
		}
		if !m.isWord(t) {
			_, loose := t.(layout.Aggregate) // one is built field by field from poison
			s.kind, s.words = asFlat, append(s.words, wordSpec{fixed: !loose}, wordSpec{fixed: !loose})
		}
	} else {
		s.leaves = nil
	}
	return s
}

// isWord reports whether the values of a type are all in Bits.
func (m *Machine) isWord(t ir.Type) bool {
	return ir.Is[layout.Pointer](t) || ir.IsIntOrIndexOrFloat(ir.StorageOf(t)) && m.Width(t) <= 64 && m.Width(t) > 0
}

// addLeaves lists the scalars of a type, and reports false if they are too many or not all words.
func (m *Machine) addLeaves(s *spread, t ir.Type, offset int64) bool {
	if m.isWord(t) {
		s.leaves = append(s.leaves, leaf{t, offset})
		return len(s.leaves) <= maxLeaves
	}
	shape, part := m.parts(t)
	n, ok := ir.ShapeProduct(shape)
	if part == nil || !ok || n == 0 || n > maxLeaves {
		return false
	}
	for i := range int(n) {
		if elem, at := part(i); !m.addLeaves(s, elem, offset+at) {
			return false
		}
	}
	return true
}

func classOf(t ir.Type) jit.Class {
	if float, ok := t.(*ir.FloatType); ok && float.Format == num.F32 {
		return jit.Single
	} else if ok && float.Format == num.F64 {
		return jit.Double
	}
	return jit.Int
}

// pack appends the words of a value, and reports false if it has none. It does not check those that
// the type fixes.
func (m *Machine) pack(words []uint64, s *spread, v Value) ([]uint64, bool) {
	if s.kind == asFlat {
		packer := flatPacker{Machine: m, words: words, first: len(words)}
		ok := packer.add(s.t, v)
		return append(packer.words, packer.poison, packer.undef), ok
	}
	if v.Poison {
		return words, false
	}
	switch s.kind {
	case asScalar:
		return append(words, v.Bits), m.isAllInBits(v)
	case asMemRef:
		r, ok := v.Ref.(*MemRef)
		if !ok || len(r.Sizes) != s.rank || len(r.Strides) != s.rank || r.Elem != ir.ElemOrSelf(s.t) {
			return words, false
		}
		return appendInts(appendInts(append(words, r.Base, r.Data, uint64(r.Offset)), r.Sizes), r.Strides), true
	case asTensor:
		a, ok := v.Ref.(*Array)
		if !ok || len(a.Shape) != s.rank || a.parts != 1 || a.size != wordSize(m.Width(s.t)) {
			return words, false
		}
		var poison uint64
		if marks := a.poison.Load(); marks != nil {
			poison = addressOf(unsafe.SliceData(marks.words))
		}
		return appendInts(append(words, m.handles.add(v), addressOf(unsafe.SliceData(a.data)), poison), a.Shape), true
	}
	return append(words, m.handles.add(v)), true
}

// isAllInBits reports whether a scalar loses nothing with its Ref.
func (m *Machine) isAllInBits(v Value) bool {
	return v.Ref == nil || v.Ref == any(m.FunctionAt(Value{Bits: v.Bits}))
}

// addressOf returns where something is, for machine code. Go does not move what is on its heap; the
// caller must keep it reachable.
func addressOf[T any](p *T) uint64 { return uint64(uintptr(unsafe.Pointer(p))) }

func appendInts(words []uint64, ints []int64) []uint64 {
	for _, n := range ints {
		words = append(words, uint64(n))
	}
	return words
}

type flatPacker struct {
	*Machine
	words         []uint64
	first         int
	poison, undef uint64
}

func (p *flatPacker) add(t ir.Type, v Value) bool {
	if p.isWord(t) {
		position, all := len(p.words)-p.first, num.Mask(uint(p.Width(t)))
		p.poison |= bit(v.Poison) << position
		p.undef |= bit(v.Poison && v.Undef != 0) << position
		p.words = append(p.words, v.Bits&all)
		return p.isAllInBits(v) && (v.Undef == 0 || v.Undef&all == all)
	}
	n, elem := p.fieldsOf(t)
	if a, ok := v.Ref.(*Array); !v.Poison && (!ok || a.length != n) {
		return false
	}
	for i := range n {
		if !p.add(elem(i), v.Elem(i)) {
			return false
		}
	}
	return true
}

// fieldsOf returns how many parts a flat type has, and the type of each.
func (m *Machine) fieldsOf(t ir.Type) (n int, elem func(int) ir.Type) {
	switch t := t.(type) {
	case layout.Aggregate:
		return t.NumFields(), t.Field
	case *ir.ComplexType:
		return 2, func(int) ir.Type { return t.Elem }
	}
	return len(m.spreadOf(t).leaves), func(int) ir.Type { return vectorElem(t) }
}

// unpack is the inverse of pack.
func (m *Machine) unpack(s *spread, words []uint64) Value {
	switch s.kind {
	case asScalar:
		return Value{Bits: words[0]}
	case asFlat:
		next := 0
		return m.unpackFlat(s.t, words, &next)
	case asMemRef:
		numbers := make([]int64, 2*s.rank)
		for i := range numbers {
			numbers[i] = int64(words[firstSize+i])
		}
		return Value{Ref: &MemRef{
			Base: words[0], Data: words[memRefData], Offset: int64(words[memRefOffset]),
			Sizes: numbers[:s.rank:s.rank], Strides: numbers[s.rank:], Elem: ir.ElemOrSelf(s.t),
		}}
	}
	return m.handles.value(words[0])
}

func (m *Machine) unpackFlat(t ir.Type, words []uint64, next *int) Value {
	if m.isWord(t) {
		position, poison, undef := *next, words[len(words)-2], words[len(words)-1]
		*next++
		if poison>>position&1 != 0 {
			return Value{Poison: true, Undef: -(undef >> position & 1)}
		}
		return Value{Bits: words[position]}
	}
	n, elem := m.fieldsOf(t)
	shape := []int64{int64(n)}
	if ir.IsVector(t) {
		shape = m.ShapeOf(t)
	}
	a := m.newArray(vectorElem(t), shape, n)
	for i := range n {
		a.Set(i, m.unpackFlat(elem(i), words, next))
	}
	return a.Value()
}
