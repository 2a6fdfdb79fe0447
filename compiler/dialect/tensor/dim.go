package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dim gives the size of a dimension.
var Dim = &ir.OpDef{
	Name: "tensor.dim",
	Operands: []ir.Slot{
		ir.One("source", tensorWhere("non-0-ranked or unranked tensor", ir.TensorClass, func(t ir.Type) bool { return ir.Rank(t) != 0 })),
		ir.One("index", ir.OnlyIndex),
	},
	Results:   indexResult,
	Traits:    ir.NoEffects,
	Speculate: shaped.CanSpeculateDim,
	Format:    "attr-dict $source `,` $index `:` type($source)",
	NameValue: ir.NameAll("dim"),
	Impls:     []any{&shaped.DimLike{}, &interp.Reader{}},
	Eval:      interp.Measures(interp.Do(func(x interp.Step) { shaped.RunDim(x, "tensor", x.Array(0).Shape) })),
}

// Rank gives the number of dimensions.
var Rank = &ir.OpDef{
	Name:      "tensor.rank",
	Operands:  []ir.Slot{ir.One("tensor", ir.AnyTensor)},
	Results:   indexResult,
	Traits:    ir.Pure,
	Format:    "$tensor attr-dict `:` type($tensor)",
	NameValue: ir.NameAll("rank"),
	Eval:      interp.Do(func(x interp.Step) { x.OutInt(0, int64(len(x.Array(0).Shape))) }),
}

// sizeAlong returns the size of a ranked tensor along a dimension: a constant if the type has it, and
// otherwise a Dim or what that folds to.
func sizeAlong(b *ir.Builder, tensor *ir.Value, dim int) ir.Mixed {
	if size := shapeOf(tensor)[dim]; size != ir.Dynamic {
		return ir.KnownIndex(size)
	}
	return rewrite.NewOrFold(b, Dim, tensor, arith.NewIndex(b, int64(dim))).Mixed()
}

// Sizes returns the Size along each dimension.
func Sizes(b *ir.Builder, tensor *ir.Value) []ir.Mixed {
	sizes := make([]ir.Mixed, len(shapeOf(tensor)))
	for i := range sizes {
		sizes[i] = sizeAlong(b, tensor, i)
	}
	return sizes
}

// reifyBy returns the interface of an operation that computes each dynamic size of its result.
func reifyBy(size func(b *ir.Builder, op *ir.Op, dim int) ir.Mixed) *shaped.Reify {
	return &shaped.Reify{Sizes: func(b *ir.Builder, op *ir.Op, _ int) []ir.Mixed {
		shape := ir.ShapeOf(op.Type())
		sizes := shaped.Indexes(shape...)
		for i := range shape {
			if shape[i] == ir.Dynamic {
				sizes[i] = size(b, op, i)
			}
		}
		return sizes
	}}
}

// sum builds the total of one or more sizes.
func sum(b *ir.Builder, sizes ...ir.Mixed) ir.Mixed {
	total := affinemap.Dim(0)
	for i := 1; i < len(sizes); i++ {
		total = total.Add(affinemap.Dim(i))
	}
	return affine.FoldedExpr(b, total, sizes...)
}

func foldDim(op *ir.Op, known []ir.Attr) ir.Mixed {
	source := op.Operand(0)
	dim, ok := ir.IntValue(known[1])
	if !ok || dim < 0 || dim >= int64(len(shapeOf(source))) {
		return ir.Mixed{}
	}
	if size := shapeOf(source)[dim]; size != ir.Dynamic {
		return ir.KnownIndex(size)
	}
	slice := source.DefinedBy(ExtractSlice)
	if source.DefinedBy(Generate) != nil || slice != nil && ir.Rank(slice.Operand(0).Type()) == ir.Rank(source.Type()) {
		return shaped.SizesOf(source)[dim]
	}
	return shaped.InPlace(op, shaped.FoldTensorCasts(op))
}

// dim(cast(t), i) => dim(t, i)
func dimOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.CastSource(op.Operand(0))
	if source == nil || ir.Rank(source.Type()) == 0 {
		return false
	}
	r.Replace(op, r.New(Dim, source, op.Operand(1)))
	return true
}

// dim(t updated, i) => dim(t, i)
func dimOfUpdate(op *ir.Op, r *rewrite.Rewriter) bool {
	first, updates := op.Operand(0), 0
	for shaped.TiedInit(first) != nil && !first.Region().IsGraph() { // where updates may form a cycle
		first, updates = shaped.TiedInit(first), updates+1
	}
	switch {
	case updates > longChain:
		measureFirst(r, first)
	case updates > 0:
		r.SetOperand(op, 0, first)
	}
	return updates > 0
}

// longChain is the most updates that each Dim looks through for itself. Without a limit, a chain with
// a Dim at every link would take quadratic time.
const longChain = 32

// measureFirst makes every Dim of a tensor that comes from first by updates a Dim of first.
func measureFirst(r *rewrite.Rewriter, first *ir.Value) {
	for work := []*ir.Value{first}; len(work) > 0; work = work[1:] {
		v := work[0]
		for _, use := range slices.Collect(v.Uses()) {
			if user := use.Owner(); user.Is(Dim) && v != first {
				r.SetOperand(user, 0, first)
			} else if updated := shaped.TiedResult(use); updated != nil {
				work = append(work, updated)
			}
		}
	}
}

// dim(reshape(t, shape), i) => shape[i]
func dimOfReshape(op *ir.Op, r *rewrite.Rewriter) bool {
	reshape := op.Operand(0).DefinedBy(Reshape)
	if reshape == nil {
		return false
	}
	size := newExtract(r.Builder, reshape.Operand(1), op.Operand(1))
	if !ir.IsIndex(size.Type()) {
		size = r.NewAs(arith.IndexCast, ir.Index, size)
	}
	r.Replace(op, size)
	return true
}

// dim(empty(sizes), i) => sizes[i]
func dimOfEmpty(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Operand(0).DefinedBy(Empty) == nil || !shaped.CanSpeculateDim(op) {
		return false
	}
	dim, _ := op.Operand(1).ConstInt()
	r.Replace(op, arith.AsIndex(r.Builder, shaped.SizesOf(op.Operand(0))[dim]))
	return true
}
