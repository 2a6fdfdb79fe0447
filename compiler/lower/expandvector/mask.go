package expandvector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Mask is --lower-vector-mask.
var Mask = &pass.Def{
	Name:    "lower-vector-mask",
	Title:   "LowerVectorMaskPass",
	Summary: "Replace a vector.mask around a transfer or a gather by that operation's own mask",
	On:      fn.Func.Name,
	Run: func(_ *pass.Run, root *ir.Op) error {
		rewriteEach(root, unmask, vector.Mask)
		return nil
	},
}

// rewriteEach applies a rewrite once to each operation of some kinds that root has now.
func rewriteEach(root *ir.Op, apply func(op *ir.Op, r *rewrite.Rewriter), defs ...*ir.OpDef) {
	var ops []*ir.Op
	for op := range root.All() {
		if slices.Contains(defs, op.Def) {
			ops = append(ops, op)
		}
	}
	r := rewrite.New(nil)
	for _, op := range ops {
		apply(op, r.At(op))
	}
}

// Unmask does what [Mask] does, for one vector.mask.
func Unmask(op *ir.Op) { unmask(op, rewrite.New(nil).At(op)) }

func unmask(op *ir.Op, r *rewrite.Rewriter) {
	inner, mask, passthru := vector.Masked(op), op.Operand(0), op.Get("passthru")
	switch {
	case vector.ChoosesLanes(op):
		r.Replace(op, r.New(arith.Select, mask, op.Body().Last().Operand(0), passthru))
		return
	case inner == nil:
		r.Replace(op, op.Body().Last().Operands()...)
		return
	case inner.Is(vector.Gather):
	case !inner.Is(vector.TransferRead) && !inner.Is(vector.TransferWrite):
		return
	case ir.IsVector(ir.ElemOrSelf(inner.Get("base").Type())): // such a transfer takes no mask
		return
	}
	both := mask
	if own := inner.Get("mask"); own != nil {
		if own.Type() != mask.Type() {
			return
		}
		both = r.New(arith.AndI, mask, own)
	}
	r.Move(inner, op.Block(), op)
	inner.SetGroup("mask", both)
	results := inner.Results()
	if passthru != nil {
		results[0] = r.New(arith.Select, maskOfLanes(r.Builder, vector.TransferOf(inner), mask), results[0], passthru)
	}
	r.Replace(op, results...)
}

// maskOfLanes turns a mask for a transfer into one with the shape of its vector.
func maskOfLanes(b *ir.Builder, t vector.Transfer, mask *ir.Value) *ir.Value {
	dims := vector.DimsOf(t.Vector)
	var order []int // the mask's dimensions, as the vector has them
	for i, dim := range t.Dims {
		if dim == vector.Broadcasted {
			dims[i] = vector.Dim{Size: 1}
		} else {
			order = append(order, slices.Index(t.MaskDims(), i))
		}
	}
	mask = vector.NewTranspose(b, mask, order)
	if len(order) < len(dims) {
		mask = b.NewAs(vector.Broadcast, ir.I1SameShape(t.Vector), b.NewAs(vector.ShapeCast, vector.TypeOf(dims, ir.I1), mask))
	}
	return mask
}

// partAt returns the part of a vector at a position, which may be empty. It returns nil for nil.
func partAt(b *ir.Builder, v *ir.Value, position []ir.Mixed) *ir.Value {
	if v == nil || len(position) == 0 {
		return v
	}
	return vector.NewExtract(b, v, position...)
}

// maxUnrolled bounds how many parts of one vector get operations of their own.
const maxUnrolled = 1 << 16

// unrollable returns the sizes of dimensions, and whether there can be code for each position in them.
func unrollable(dims []vector.Dim) (sizes []int64, ok bool) {
	for _, dim := range dims {
		if dim.Scalable {
			return nil, false
		}
		sizes = append(sizes, dim.Size)
	}
	count, ok := ir.ShapeProduct(sizes)
	return sizes, ok && count <= maxUnrolled
}
