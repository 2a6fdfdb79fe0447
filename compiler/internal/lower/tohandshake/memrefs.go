package tohandshake

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/pass"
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
	Run: func(r *pass.Run, module *ir.Op) error {
		c := convert.Conversion{Types: convert.Types{Convert: flat}, Legality: legalIfFlat, Find: flattening}
		c.AddStructural()
		return c.Run(r, module)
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

func legalIfFlat(op *ir.Op) convert.Legality {
	types := slices.Concat(op.OperandTypes(), op.ResultTypes())
	if op.Is(memref.Global) {
		types = append(types, op.TypeAttr("type"))
	}
	if slices.ContainsFunc(types, flattens) {
		return convert.Illegal
	}
	return convert.Legal
}

var errNeedsShape = errors.New("it depends on the shape of a memref, which therefore cannot be flattened")

// flattening returns the pattern for an operation on memrefs.
func flattening(def *ir.OpDef) convert.Func {
	switch def {
	case memref.Alloc, memref.Alloca, memref.Dealloc, memref.GetGlobal:
		return changeTypes
	case memref.Copy:
		return flattenCopy
	case memref.Load, memref.Store:
		return flattenAccess
	case memref.Reshape, memref.ExpandShape, memref.CollapseShape:
		return dropReshape
	case memref.Global:
		return flattenGlobal
	}
	return func(*ir.Op, *convert.Rewriter) error { return errNeedsShape }
}

func changeTypes(op *ir.Op, r *convert.Rewriter) error { return r.Rename(op, op.Def, ir.NamedAttr{}) }

func flattenCopy(op *ir.Op, r *convert.Rewriter) error {
	if !flattens(op.Operand(0).Type()) || !flattens(op.Operand(1).Type()) {
		return errNeedsShape
	}
	return changeTypes(op, r)
}

func dropReshape(op *ir.Op, r *convert.Rewriter) error {
	if r.In[0].Type() != flat(op.Type()) {
		return errNeedsShape
	}
	r.Replace(op, r.In[0])
	return nil
}

// flattenAccess gives a load or a store one row-major index.
func flattenAccess(op *ir.Op, r *convert.Rewriter) error {
	t, indices := accessed(op).Type(), r.Group("indices")
	if flattens(ir.ElemOrSelf(t)) {
		return op.Errorf("accesses a memref of memrefs, which cannot be flattened")
	}
	others := r.In[:len(r.In)-len(indices)]
	r.ReplaceOp(op, r.Create(op.Def, ir.Spec{
		Operands: append(slices.Clone(others), rowMajor(r.Builder, ir.ShapeOf(t), indices)),
		Attrs:    convert.CarriedAttrs(op, op.Def, ir.NamedAttr{}),
	}))
	return nil
}

func rowMajor(b *ir.Builder, shape []int64, indices []*ir.Value) *ir.Value {
	if len(indices) == 0 {
		return arith.NewIndex(b, 0)
	}
	offset := indices[0]
	for i, size := range shape[1:] {
		if bits.OnesCount64(uint64(size)) == 1 {
			offset = b.New(arith.ShLI, offset, arith.NewIndex(b, int64(bits.TrailingZeros64(uint64(size)))))
		} else {
			offset = b.New(arith.MulI, offset, arith.NewIndex(b, size))
		}
		offset = b.New(arith.AddI, offset, indices[i+1])
	}
	return offset
}

func flattenGlobal(op *ir.Op, _ *convert.Rewriter) error {
	t := flat(op.TypeAttr("type"))
	op.SetAttr("type", ir.TypeOf(t))
	if value := ir.AttrAs[*ir.DenseAttr](op, "initial_value"); value != nil {
		op.SetAttr("initial_value", ir.Must(value.WithType(ir.Must(value.ShapedType().WithShape(ir.ShapeOf(t))))))
	}
	return nil
}
