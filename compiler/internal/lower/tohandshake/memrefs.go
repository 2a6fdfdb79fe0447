package tohandshake

import (
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// LegalizeMemRefs is --handshake-legalize-memrefs.
var LegalizeMemRefs = &pass.Def{
	Name:    "handshake-legalize-memrefs",
	Summary: "Remove deallocations, and turn copies into loops",
	On:      "func.func",
	Run: func(_ *pass.Run, function *ir.Op) error {
		for _, op := range slices.Collect(function.All()) {
			switch {
			case op.Is(memref.Dealloc):
				op.Erase()
			case op.Is(memref.Copy) && !expandmemref.CopyByLoops(op):
				return op.Errorf("has no circuit: its memrefs must be statically sized")
			}
		}
		return nil
	},
}

// FlattenMemRef is --flatten-memref.
var FlattenMemRef = &pass.Def{
	Name:    "flatten-memref",
	Title:   "FlattenMemRef",
	Summary: "Give each statically sized memref one dimension",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		var reshapes []*ir.Op
		for _, op := range slices.Collect(module.All()) {
			switch {
			case !slices.ContainsFunc(slices.Concat(op.OperandTypes(), op.ResultTypes()), flattens), ignoresShape(op):
			case accessed(op) != nil && flattens(ir.ElemOrSelf(accessed(op).Type())):
				return op.Errorf("accesses a memref of memrefs, which cannot be flattened")
			case accessed(op) != nil:
				linearize(op)
			case isReshape(op):
				reshapes = append(reshapes, op)
			case !foldAway(op):
				return op.Errorf("depends on the shape of a memref, which therefore cannot be flattened")
			}
		}
		for _, op := range reshapes {
			op.ReplaceUses(op.Operand(0))
			op.Erase()
		}
		module.Walk(retype)
		return nil
	},
}

// flat returns the type that t becomes.
func flat(t ir.Type) ir.Type {
	if m, ok := t.(*ir.MemRefType); ok && m.Layout == nil && ir.HasStaticShape(m) {
		if n, ok := ir.NumElements(m); ok {
			return ir.Must(m.WithShape([]int64{n}))
		}
	}
	return t
}

func flattens(t ir.Type) bool { return flat(t) != t }

func flatAll(types []ir.Type) []ir.Type {
	types = slices.Clone(types)
	for i, t := range types {
		types[i] = flat(t)
	}
	return types
}

// ignoresShape reports whether an operation means the same on flattened memrefs.
func ignoresShape(op *ir.Op) bool {
	switch op.Def {
	case memref.Alloc, memref.Alloca, memref.Dealloc, memref.GetGlobal, arith.Select:
		return true
	case memref.Copy:
		return flattens(op.Operand(0).Type()) && flattens(op.Operand(1).Type())
	}
	return op.Has(ir.Terminator) || ir.As[*ir.RegionFlow](op) != nil || ir.As[*ir.Call](op) == ir.DirectCall
}

// isReshape reports whether an operation changes only a shape, and so nothing once flattened.
func isReshape(op *ir.Op) bool {
	return (op.Is(memref.Reshape) || op.Is(memref.ExpandShape) || op.Is(memref.CollapseShape)) && flat(op.Operand(0).Type()) == flat(op.Type())
}

// foldAway replaces a question about a shape by its answer, if that is known.
func foldAway(op *ir.Op) bool {
	if !op.Is(memref.Dim) && !op.Is(memref.Rank) {
		return false
	}
	answer := rewrite.TryFold(ir.Before(op), op)
	if answer != nil {
		op.ReplaceUses(answer...)
		op.Erase()
	}
	return answer != nil
}

// linearize gives a load or a store one row-major index.
func linearize(op *ir.Op) {
	t, b, indices := accessed(op).Type(), ir.Before(op), op.Group("indices")
	if !flattens(t) {
		return
	}
	if len(indices) == 0 {
		op.SetGroup("indices", arith.NewIndex(b, 0))
		return
	}
	offset := indices[0]
	for i, size := range ir.ShapeOf(t)[1:] {
		if bits.OnesCount64(uint64(size)) == 1 {
			offset = b.New(arith.ShLI, offset, arith.NewIndex(b, int64(bits.TrailingZeros64(uint64(size)))))
		} else {
			offset = b.New(arith.MulI, offset, arith.NewIndex(b, size))
		}
		offset = b.New(arith.AddI, offset, indices[i+1])
	}
	op.SetGroup("indices", offset)
}

func retype(op *ir.Op) {
	convert.Retype(op, flat)
	if op.Is(memref.Global) {
		t := flat(op.TypeAttr("type"))
		op.SetAttr("type", ir.TypeOf(t))
		if value := ir.AttrAs[*ir.DenseAttr](op, "initial_value"); value != nil {
			op.SetAttr("initial_value", ir.Must(value.WithType(ir.Must(value.ShapedType().WithShape(ir.ShapeOf(t))))))
		}
	}
}
