package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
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

// Transpose views a memref with its dimensions in another order.
var Transpose = &ir.OpDef{
	Name:     "memref.transpose",
	Operands: []ir.Slot{ir.One("in", stridedMemRef)},
	Results:  []ir.Slot{ir.One("result", stridedMemRef)},
	Attrs:    []ir.AttrSlot{ir.Required("permutation", ir.AffineMapKind)},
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

// Reshape views a row-major memref with the sizes that another memref holds.
var Reshape = &ir.OpDef{
	Name: "memref.reshape",
	Operands: []ir.Slot{
		ir.One("source", ir.AnyRankOfMemRef),
		ir.One("shape", rankedMemRef("1D memref of signless integer or index values",
			func(t *ir.MemRefType) bool { return t.Rank() == 1 && ir.IsSignlessIntOrIndex(t.Elem()) })).With(ir.Read),
	},
	Results:   []ir.Slot{ir.One("result", ir.AnyRankOfMemRef)},
	Format:    "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	NameValue: ir.NameAll("reshape"),
	Verify:    verifyReshape,
	Eval:      viewOf(runReshape),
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

func permutation(op *ir.Op) *ir.AffineMap { return ir.AttrAs[*ir.AffineMap](op, "permutation") }

func permute(list []int64, order *ir.AffineMap) []int64 {
	permuted := make([]int64, len(list))
	for i, dim := range order.Results {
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

func verifyReshape(op *ir.Op) error {
	from, to, length := TypeOf(op.Operand(0)), TypeOf(op.Result(0)), TypeOf(op.Operand(1)).Shape()[0]
	switch {
	case ir.ElemOrSelf(op.Operand(0).Type()) != ir.ElemOrSelf(op.Type()):
		return op.Errorf("element types of source and destination memref types should be the same")
	case from != nil && !IsIdentity(from):
		return op.Errorf("source memref type should have identity affine map")
	case to == nil:
	case !IsIdentity(to):
		return op.Errorf("result memref type should have identity affine map")
	case length == ir.Dynamic:
		return op.Errorf("cannot use shape operand with dynamic length to reshape to statically-ranked memref type")
	case length != int64(to.Rank()):
		return op.Errorf("length of shape operand differs from the result's memref rank")
	}
	return nil
}

// LoadSize builds the size of a dimension, as an index, from the shape operand of a Reshape.
func LoadSize(b *ir.Builder, shape, dim *ir.Value) *ir.Value {
	size := NewLoad(b, shape, dim)
	if ir.IsIndex(size.Type()) {
		return size
	}
	return b.NewAs(arith.IndexCast, ir.Index, size)
}

func runReshape(x interp.Step, r interp.MemRef) *interp.MemRef {
	shape, stated := x.MemRef(1), ir.ShapeOf(x.Op.Type())
	r.Sizes = nil
	for i, size := range x.ReadAll(shape).Elems {
		switch {
		case stated != nil && stated[i] != ir.Dynamic: // compiled code never reads these
			r.Sizes = append(r.Sizes, stated[i])
		case size.Poison:
			return nil
		default:
			r.Sizes = append(r.Sizes, size.Int(x.Width(shape.Elem)).Int64())
		}
	}
	r.Strides = denseStrides(r.Sizes)
	return &r
}
