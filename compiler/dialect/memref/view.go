package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

var byteBuffer = rankedMemRef("1D memref of 8-bit signless integer values",
	func(t *ir.MemRefType) bool { return t.Rank() == 1 && t.Elem() == ir.Type(ir.I8) })

// View views bytes as a memref of any shape and element.
var View = &ir.OpDef{
	Name:      "memref.view",
	Operands:  []ir.Slot{ir.One("source", byteBuffer), ir.One("byte_shift", ir.OnlyIndex), ir.Many("sizes", ir.OnlyIndex)},
	Results:   []ir.Slot{ir.One("result", ir.AnyMemRef)},
	Traits:    ir.Pure,
	Format:    "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)",
	NameValue: ir.NameAll("view"),
	Verify:    verifyView,
	Impls:     []any{shaped.SizedBy("sizes")},
	Eval: viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		t := TypeOf(x.Op.Result(0))
		r.Data += interp.Address(x.Int(1))
		r.Elem, r.Sizes = t.Elem(), shaped.ReadList(x, t.Shape(), "sizes")
		r.Strides = denseStrides(r.Sizes)
		return &r
	}),
}

// viewOf returns the meaning of an operation that derives a view from a copy of its operand 0. Derive
// returns nil if there is no such view; see yieldView.
func viewOf(derive func(x interp.Step, source interp.MemRef) *interp.MemRef) interp.Do {
	return func(x interp.Step) {
		var r *interp.MemRef
		if !slices.ContainsFunc(x.Ins(), func(v interp.Value) bool { return v.Poison }) {
			r = derive(x, *x.MemRef(0))
		}
		yieldView(x, r)
	}
}

func verifyView(op *ir.Op) error {
	switch from, to := TypeOf(op.Operand(0)), TypeOf(op.Result(0)); {
	case !IsIdentity(from):
		return op.PlainErrorf("unsupported map for base memref type '%v'", from)
	case !IsIdentity(to):
		return op.PlainErrorf("unsupported map for result memref type '%v'", to)
	case from.Space != to.Space:
		return op.PlainErrorf("different memory spaces specified for base memref type '%v' and view memref type '%v'", from, to)
	}
	return shaped.VerifySizes(op, "sizes")
}

// view(m, 0) => m, in the same static type
func foldView(op *ir.Op, known []ir.Attr) ir.Mixed {
	if shift, ok := ir.IntValue(known[1]); ok && shift == 0 && op.Operand(0).Type() == op.Type() && ir.HasStaticShape(op.Type()) {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// view with constant sizes => cast(view with them in its type)
func viewOfConstantSizes(op *ir.Op, r *rewrite.Rewriter) bool {
	t, sizes := withConstantSizes(op, "sizes")
	return t != nil && replaceByCast(op, r, r.NewAs(View, t, append(op.OperandRange(0, 2), sizes...)...))
}

// view(cast(m)) => view(m)
func viewOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.CastSource(op.Operand(0))
	if source == nil || TypeOf(source) == nil || !IsIdentity(TypeOf(source)) {
		return false
	}
	r.Replace(op, r.NewAs(View, op.Type(), append([]*ir.Value{source}, op.Operands()[1:]...)...))
	return true
}
