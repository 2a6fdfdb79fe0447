package memref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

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
	for i, size := range x.ReadAll(shape).Values() {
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
