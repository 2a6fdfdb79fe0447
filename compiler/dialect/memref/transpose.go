package memref

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Transpose views a memref with its dimensions in another order.
var Transpose = &ir.OpDef{
	Name:     "memref.transpose",
	Operands: []ir.Slot{ir.One("in", stridedMemRef)},
	Results:  []ir.Slot{ir.One("result", stridedMemRef)},
	Attrs:    []ir.AttrSlot{ir.Required("permutation", affinemap.MapAttrKind)},
	Traits:   ir.Pure,
	Format:   "$in custom<Map>($permutation) attr-dict `:` type($in) `to` type(results)",
	Syntax: syntax.Directives(&syntax.Directive{
		Name:  "Map",
		Parse: func(p *syntax.OpParser, slots []string) { p.SetAttr(slots[0], p.AffineMap()) },
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Buf = permutation(op).Append(p.Buf) },
	}),
	NameValue: ir.NameAll("transpose"),
	Verify:    verifyTranspose,
	Eval: viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		r.Sizes, r.Strides = permute(r.Sizes, permutation(x.Op)), permute(r.Strides, permutation(x.Op))
		return &r
	}),
}

func permutation(op *ir.Op) *affinemap.Map { return ir.AttrAs[*affinemap.Map](op, "permutation") }

func permute(list []int64, order *affinemap.Map) []int64 {
	permuted := make([]int64, len(list))
	for i, dim := range order.Results.All() {
		permuted[i] = list[dim.Pos]
	}
	return permuted
}

func verifyTranspose(op *ir.Op) error {
	order, from, to := permutation(op), TypeOf(op.Operand(0)), TypeOf(op.Result(0))
	if !order.IsPermutation() {
		return op.Errorf("expected a permutation map")
	}
	if order.NumDims != from.Rank() {
		return op.Errorf("expected a permutation map of same rank as the input")
	}
	strides, offset, _ := from.Strides()
	want := canonicalLayout(like(from, permute(from.Shape(), order), ir.Strided(permute(strides, order), offset)))
	if canonicalLayout(to) != want {
		return op.Errorf("result type '%v' is not equivalent to the canonical transposed input type '%v'", to, want)
	}
	return nil
}

// A transpose goes if it changes nothing, and two in a row are one.
func foldTranspose(op *ir.Op, _ []ir.Attr) ir.Mixed {
	source := op.Operand(0)
	if permutation(op).IsIdentity() && source.Type() == op.Type() {
		return source.Mixed()
	}
	inner := source.DefinedBy(Transpose)
	if inner == nil || inner == op {
		return ir.Mixed{}
	}
	op.SetAttr("permutation", permutation(op).Compose(permutation(inner)))
	op.SetOperand(0, inner.Operand(0))
	return shaped.InPlace(op, true)
}
