package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Reshape gives a tensor's elements the shape that another tensor lists.
var Reshape = &ir.OpDef{
	Name: "tensor.reshape",
	Operands: []ir.Slot{
		ir.One("source", ir.AnyTensor),
		ir.One("shape", tensorWhere("1D tensor of signless integer or index values", ir.RankedTensorClass,
			func(t ir.Type) bool { return ir.Rank(t) == 1 && holdsIndices(t) })),
	},
	Results:   anyResult,
	Traits:    ir.Pure,
	Format:    "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	NameValue: ir.NameAll("reshape"),
	Verify:    verifyReshape,
	Eval:      reshapeTo(func(x interp.Step, _ []int64) []int64 { return readInts(x, 1) }),
}

// ExpandShape splits each dimension into a group of dimensions.
var ExpandShape = &ir.OpDef{
	Name:      "tensor.expand_shape",
	Operands:  []ir.Slot{ir.One("src", ir.AnyTensor), ir.Many("output_shape", ir.OnlyIndex)},
	Results:   anyResult,
	Attrs:     shaped.ExpandAttrs,
	Traits:    ir.Pure,
	Format:    shaped.ExpandFormat,
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("expanded"),
	Verify:    verifyExpandShape,
	Impls:     []any{reifyBy(func(_ *ir.Builder, op *ir.Op, dim int) ir.Mixed { return shaped.OutputShape(op)[dim] })},
	Eval:      reshapeTo(shaped.ReadOutputShape),
}

// CollapseShape merges each group of dimensions into one.
var CollapseShape = &ir.OpDef{
	Name:      "tensor.collapse_shape",
	Operands:  []ir.Slot{ir.One("src", ir.AnyTensor)},
	Results:   anyResult,
	Attrs:     []ir.AttrSlot{shaped.GroupsAttr},
	Traits:    ir.Pure,
	Format:    shaped.CollapseFormat,
	NameValue: ir.NameAll("collapsed"),
	Verify:    verifyCollapseShape,
	Impls:     []any{reifyBy(collapsedSize)},
	Eval:      reshapeTo(func(x interp.Step, source []int64) []int64 { return shaped.GroupsOf(x.Op).Collapse(source) }),
}

// reshapes has the builders of ExpandShape and CollapseShape that take a result type.
var reshapes = shaped.Reshapes{Expand: ExpandShape, Collapse: CollapseShape, Cast: Cast}

// NewCollapse builds a CollapseShape.
func NewCollapse(b *ir.Builder, source *ir.Value, groups shaped.Groups) *ir.Value {
	return reshapes.NewCollapse(b, unencoded(source.Type(), groups.Collapse(shapeOf(source))), source, groups)
}

// NewExpand builds an ExpandShape. A size that is a value stays dynamic.
func NewExpand(b *ir.Builder, source *ir.Value, groups shaped.Groups, sizes []ir.Mixed) *ir.Value {
	return reshapes.NewExpand(b, unencoded(source.Type(), shaped.Static(sizes)), source, groups, sizes)
}

func verifyReshape(op *ir.Op) error {
	from, to, length := op.Operand(0).Type(), op.Type(), shapeOf(op.Operand(1))[0]
	switch {
	case ir.ElemOrSelf(from) != ir.ElemOrSelf(to):
		return op.Errorf("element types of source and destination tensor types should be the same")
	case ir.Rank(to) < 0:
		return nil
	case !mayHoldSameCount(from, to):
		return op.Errorf("source and destination tensor should have the same number of elements")
	case length == ir.Dynamic:
		return op.Errorf("cannot use shape operand with dynamic length to reshape to statically-ranked tensor type")
	case length != int64(ir.Rank(to)):
		return op.Errorf("length of shape operand differs from the result's tensor rank")
	}
	return nil
}

func verifyExpandShape(op *ir.Op) error {
	if rank, sizes := ir.Rank(op.Type()), len(op.Ints("static_output_shape")); rank >= 0 && sizes != rank {
		return op.Errorf("expected number of static shape dims to be equal to the output rank (%d) but found %d inputs instead", rank, sizes)
	} else if err := shaped.VerifyOutputShape(op); rank >= 0 && err != nil {
		return err
	}
	return verifyRegrouping(op, op.Type(), op.Operand(0).Type())
}

func verifyCollapseShape(op *ir.Op) error {
	if slices.ContainsFunc(shaped.GroupsOf(op), func(group []int64) bool { return len(group) == 0 }) {
		return op.Errorf("reassociation indices must not be empty")
	}
	return verifyRegrouping(op, op.Operand(0).Type(), op.Type())
}

func verifyRegrouping(op *ir.Op, expanded, collapsed ir.Type) error {
	if ir.Rank(expanded) < 0 || ir.Rank(collapsed) < 0 {
		return op.Errorf("expects ranked tensors, but got '%v' and '%v'", op.Operand(0).Type(), op.Type())
	}
	if err := shaped.VerifyGroups(op, expanded, collapsed); err != nil {
		return err
	}
	if ir.ElemOrSelf(expanded) != ir.ElemOrSelf(collapsed) {
		return op.Errorf("expected collapsed type to be '%v', but got '%v'", unencoded(expanded, ir.ShapeOf(collapsed)), collapsed)
	}
	return nil
}

func collapsedSize(b *ir.Builder, op *ir.Op, dim int) ir.Mixed {
	product, sizes := affinemap.Const(1), []ir.Mixed(nil)
	for i, part := range shaped.GroupsOf(op)[dim] {
		product, sizes = product.Mul(affinemap.Symbol(i)), append(sizes, sizeAlong(b, op.Operand(0), int(part)))
	}
	return affine.FoldedExpr(b, product, sizes...)
}

// reshapeTo returns the meaning of an operation that gives the elements of operand 0 another shape.
func reshapeTo(shapeFor func(x interp.Step, source []int64) []int64) interp.Do {
	return func(x interp.Step) {
		source := x.Array(0)
		shape := shapeFor(x, source.Shape)
		if slices.ContainsFunc(shape, isNegative) || shaped.Product(shape) != int64(source.Len()) {
			x.Undefined("a tensor of shape %v cannot be reshaped to %v", source.Shape, shape)
		}
		give(x, source.Reshaped(shape))
	}
}

func isNegative(n int64) bool { return n < 0 }

func foldReshape(op *ir.Op, known []ir.Attr) ir.Mixed {
	if splat := foldOfSplat(op, known); splat.Ok() {
		return splat
	}
	source := op.Operand(0)
	if inner := source.DefinedBy(Reshape); inner != nil && inner != op && mayHoldSameCount(inner.Operand(0).Type(), op.Type()) {
		op.SetOperand(0, inner.Operand(0))
		return op.Result(0).Mixed()
	}
	if rank := ir.Rank(op.Type()); source.Type() == op.Type() && rank >= 0 && (rank <= 1 || listsShapeOf(op.Operand(1), source)) {
		return source.Mixed()
	}
	return ir.Mixed{}
}

func mayHoldSameCount(a, b ir.Type) bool {
	return !ir.HasStaticShape(a) || !ir.HasStaticShape(b) || shaped.Product(ir.ShapeOf(a)) == shaped.Product(ir.ShapeOf(b))
}

// listsShapeOf reports whether a list is made of the sizes of a tensor, whose rank is its length.
func listsShapeOf(list, tensor *ir.Value) bool {
	elements := list.DefinedBy(FromElements)
	if elements == nil {
		return false
	}
	for i, size := range elements.Operands() {
		of, dim := shaped.DimOf(size)
		if !shaped.Is(size.Mixed(), shapeOf(tensor)[i]) && (of != tensor || !shaped.Is(dim.Mixed(), int64(i))) {
			return false
		}
	}
	return true
}

// reshapeOfNew returns the pattern that makes a tensor of kind def in its final, static shape.
func reshapeOfNew(def *ir.OpDef) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		maker := op.Operand(0).DefinedBy(def)
		if maker == nil || !ir.HasStaticShape(op.Type()) || shaped.Product(ir.ShapeOf(op.Type())) != shaped.Product(ir.ShapeOf(maker.Type())) {
			return false
		}
		r.Replace(op, r.NewAs(def, op.Type(), maker.Operands()...))
		return true
	}
}

// collapse(cast(t)) => cast(collapse(t))
func collapseOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := exactSource(op.Operand(0))
	if source == nil {
		return false
	}
	groups := shaped.GroupsOf(op)
	if unencoded(source.Type(), groups.Collapse(shapeOf(source))) == typeOf(op.Result(0)) {
		r.SetOperand(op, 0, source)
		return true
	}
	return replaceByCast(op, r, NewCollapse(r.Builder, source, groups))
}

// expand(cast(t)) => cast(expand(cast(t))), with the constant sizes that split a static one of t
func expandOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := exactSource(op.Operand(0))
	if source == nil {
		return false
	}
	groups, sizes, changed := shaped.GroupsOf(op), withStatic(shaped.OutputShape(op), ir.ShapeOf(op.Type())), false
	for i, group := range groups {
		if shapeOf(source)[i] != ir.Dynamic && shaped.FoldList(shaped.Part(sizes, group), 0) {
			changed = true
		}
	}
	if !changed || ir.HasNegativeSize(shaped.Static(sizes)) {
		return false
	}
	input := unencoded(source.Type(), groups.Collapse(shaped.Static(sizes)))
	if !CanCast(op.Operand(0).Type(), input) {
		return false
	}
	return replaceByCast(op, r, NewExpand(r.Builder, r.NewAs(Cast, input, op.Operand(0)), groups, sizes))
}
