// Package polygeist is the part of Polygeist's dialect that its C front end emits for ordinary code.
//
// A memref there stands for a C pointer: it has the identity layout, and only its first size may be
// unknown. Such a size reaches to the end of the memref that it was made from. A pointer has no end,
// so a memref that is made from one reaches for [Reach] bytes.
package polygeist

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the polygeist dialect.
var Dialect = ir.NewLazyDialect("polygeist", func(d *ir.Dialect) {
	d.Add(SubIndex, MemRefToPointer, PointerToMemRef, Undef, TypeSize, TypeAlign)
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	SubIndex.Fold, MemRefToPointer.Fold, PointerToMemRef.Fold = foldSubIndex, foldToPointer, foldToMemRef
})

var (
	pointer = &ir.Constraint{Summary: "LLVM pointer type", Match: llvm.IsPointer}
	array   = &ir.Constraint{Summary: "memref with the identity layout", Match: func(t ir.Type) bool {
		ranked, ok := t.(*ir.MemRefType)
		return ok && memref.IsIdentity(ranked)
	}}
)

// SubIndex is C's &source[index]. The result has the source's rank, or one less if it points into
// that one row.
var SubIndex = &ir.OpDef{
	Name:     "polygeist.subindex",
	Operands: []ir.Slot{ir.One("source", array), ir.One("index", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", array)},
	Traits:   ir.Pure,
	Verify: func(op *ir.Op) error {
		from, to := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Result(0))
		switch {
		case from.Rank() == 0:
			return op.Errorf("expects a source with at least one dimension")
		case to.Rank() != from.Rank() && to.Rank() != from.Rank()-1:
			return op.Errorf("expects a result of rank %d or %d, but got %d", from.Rank(), from.Rank()-1, to.Rank())
		case to.Rank() > 1 && !slices.Equal(to.Shape()[1:], from.Shape()[from.Rank()-to.Rank()+1:]):
			return op.Errorf("expects the result to have the inner sizes of the source")
		case from.Space != to.Space:
			return op.Errorf("expects the source and the result to have the same memory space")
		}
		return nil
	},
	Eval: interp.Do(func(x interp.Step) {
		if x.In(1).Poison {
			x.Out(0, x.In(1))
			return
		}
		source, t := x.MemRef(0), memref.TypeOf(x.Op.Result(0))
		indices := make([]int64, len(source.Sizes))
		indices[0] = x.Int(1)
		if distance := float64(indices[0]) * float64(source.Strides[0]*x.SizeOf(source.Elem)); math.Abs(distance) >= math.MaxInt64 {
			x.Out(0, interp.Value{Poison: true}) // the address would wrap around
			return
		}
		rest := (source.Sizes[0] - indices[0]) * source.Strides[0] * x.SizeOf(source.Elem)
		result := arrayAt(x, t, source.Base, x.AddressOf(source, indices), source.Sizes[len(indices)-t.Rank():], rest)
		if t.Rank() == len(indices) && t.Shape()[0] == ir.Dynamic && slices.Contains(source.Sizes[1:], 0) {
			result.Ref.(*interp.MemRef).Sizes[0] = max(source.Sizes[0]-indices[0], 0) // bytes cannot count empty rows
		}
		x.Out(0, result)
	}),
}

// MemRefToPointer gives the address of a memref's first element.
var MemRefToPointer = &ir.OpDef{
	Name:     "polygeist.memref2pointer",
	Operands: []ir.Slot{ir.One("source", ir.AnyMemRef)},
	Results:  []ir.Slot{ir.One("result", pointer)},
	Traits:   ir.Pure,
	Eval:     interp.Do(func(x interp.Step) { x.Out(0, interp.Value{Bits: x.AddressOf(x.MemRef(0), nil)}) }),
}

// PointerToMemRef views what a pointer points to as a memref.
var PointerToMemRef = &ir.OpDef{
	Name:     "polygeist.pointer2memref",
	Operands: []ir.Slot{ir.One("source", pointer)},
	Results:  []ir.Slot{ir.One("result", array)},
	Traits:   ir.Pure,
	Verify: func(op *ir.Op) error {
		if shape := ir.ShapeOf(op.Type()); len(shape) > 1 && ir.NumDynamic(shape[1:]) > 0 {
			return op.Errorf("expects a result in which only the first size is dynamic")
		}
		return nil
	},
	Eval: interp.Do(func(x interp.Step) {
		if x.In(0).Poison {
			x.Out(0, x.In(0))
			return
		}
		address, t := x.In(0).Bits, memref.TypeOf(x.Op.Result(0))
		x.Out(0, arrayAt(x, t, address, address, t.Shape(), Reach(x.Width(ir.Index))))
	}),
}

// Undef gives an uninitialized value. The interpreter runs it as poison.
var Undef = &ir.OpDef{
	Name:    "polygeist.undef",
	Results: []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:  ir.Pure,
	Eval:    interp.Do(func(x interp.Step) { x.Out(0, interp.Value{Poison: true}) }),
}

// TypeSize and TypeAlign are C's sizeof and alignof, on a 64-bit machine.
var (
	TypeSize = &ir.OpDef{Name: "polygeist.typeSize", Lazy: func(name string) *ir.OpDef {
		return measure(name, func(size, _ int64) int64 { return size })
	}}
	TypeAlign = &ir.OpDef{Name: "polygeist.typeAlign", Lazy: func(name string) *ir.OpDef {
		return measure(name, func(_, align int64) int64 { return align })
	}}
)

func measure(name string, pick func(size, align int64) int64) *ir.OpDef {
	return &ir.OpDef{
		Name:    name,
		Results: []ir.Slot{ir.One("result", ir.OnlyIndex)},
		Attrs:   []ir.AttrSlot{ir.Required("source", ir.TypeKind)},
		Traits:  ir.Pure,
		Eval:    interp.Do(func(x interp.Step) { x.OutInt(0, pick(x.Layout().Measure(x.Op.TypeAttr("source")))) }),
	}
}

// arrayAt returns the memref of type t that starts at an address, with all but the first of the sizes.
// If t leaves the first open, it has as many rows as fit in some bytes.
func arrayAt(x interp.Step, t *ir.MemRefType, base, start interp.Address, sizes []int64, bytes int64) interp.Value {
	sizes = slices.Clone(sizes)
	strides := ir.RowMajorStrides(sizes)
	if len(sizes) > 0 {
		sizes[0] = t.Shape()[0]
		if sizes[0] == ir.Dynamic {
			sizes[0] = max(bytes, 0) / max(strides[0]*x.SizeOf(t.Elem()), 1)
		}
	}
	return interp.Value{Ref: &interp.MemRef{Base: base, Data: start, Sizes: sizes, Strides: strides, Elem: t.Elem()}}
}

// Reach returns how many bytes are taken to follow a pointer, for an index of some width. It leaves
// room to step back from the pointer without an overflow.
func Reach(indexWidth int) int64 { return 1 << max(min(indexWidth, 64)-2, 0) }

// subindex(m, 0) => m, if they have one type
func foldSubIndex(op *ir.Op, known []ir.Attr) ir.Mixed {
	if n, ok := ir.IntValue(known[1]); ok && n == 0 && op.Type() == op.Operand(0).Type() {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// memref2pointer(pointer2memref(p)) => p, and memref2pointer(cast(m)) => memref2pointer(m)
func foldToPointer(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if v := undone(op, PointerToMemRef); v.Ok() {
		return v
	}
	return shaped.InPlace(op, shaped.FoldMemRefCasts(op, nil))
}

// pointer2memref(memref2pointer(m)) => m
func foldToMemRef(op *ir.Op, _ []ir.Attr) ir.Mixed { return undone(op, MemRefToPointer) }

// undone returns what an inverse was applied to for op's operand, if that has op's type.
func undone(op *ir.Op, inverse *ir.OpDef) ir.Mixed {
	if first := op.Operand(0).DefinedBy(inverse); first != nil && first.Operand(0).Type() == op.Type() {
		return first.Operand(0).Mixed()
	}
	return ir.Mixed{}
}
