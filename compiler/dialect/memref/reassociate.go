package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// ExpandShape views each dimension as a group of dimensions.
var ExpandShape = &ir.OpDef{
	Name:      "memref.expand_shape",
	Operands:  []ir.Slot{ir.One("src", stridedMemRef), ir.Many("output_shape", ir.OnlyIndex)},
	Results:   []ir.Slot{ir.One("result", stridedMemRef)},
	Attrs:     shaped.ExpandAttrs,
	Traits:    ir.Pure,
	Format:    shaped.ExpandFormat,
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("expand_shape"),
	Verify:    verifyExpandShape,
	Impls:     []any{&shaped.Reify{Sizes: func(_ *ir.Builder, op *ir.Op, _ int) []ir.Mixed { return shaped.OutputShape(op) }}},
	Eval: viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		groups, sizes := shaped.GroupsOf(x.Op), shaped.ReadList(x, x.Op.Ints("static_output_shape"), "output_shape")
		if !slices.Equal(groups.Collapse(sizes), r.Sizes) {
			return nil
		}
		r.Sizes, r.Strides = sizes, expandStrides(r.Strides, sizes, groups)
		return &r
	}),
}

// CollapseShape views each group of dimensions, which must be contiguous, as one.
var CollapseShape = &ir.OpDef{
	Name:      "memref.collapse_shape",
	Operands:  []ir.Slot{ir.One("src", stridedMemRef)},
	Results:   []ir.Slot{ir.One("result", stridedMemRef)},
	Attrs:     []ir.AttrSlot{shaped.GroupsAttr},
	Traits:    ir.Pure,
	Format:    shaped.CollapseFormat,
	NameValue: ir.NameAll("collapse_shape"),
	Verify:    verifyCollapseShape,
	Eval: viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		groups := shaped.GroupsOf(x.Op)
		strides, contiguous := collapseStrides(r.Strides, r.Sizes, groups)
		if !contiguous && !slices.Contains(r.Sizes, 0) {
			return nil
		}
		r.Sizes, r.Strides = groups.Collapse(r.Sizes), strides
		return &r
	}),
}

// Reshapes has the builders of ExpandShape and CollapseShape.
var Reshapes = shaped.Reshapes{Expand: ExpandShape, Collapse: CollapseShape, Cast: Cast}

// ExpandedType returns the type of a strided memref expanded to a shape.
func ExpandedType(source *ir.MemRefType, shape []int64, groups shaped.Groups) *ir.MemRefType {
	if IsIdentity(source) {
		return like(source, shape, nil)
	}
	strides, offset, _ := source.Strides()
	return like(source, shape, ir.Strided(expandStrides(strides, shape, groups), offset))
}

// CollapsedType returns the type of a strided memref collapsed, or nil if a group is known not to be
// contiguous.
func CollapsedType(source *ir.MemRefType, groups shaped.Groups) *ir.MemRefType {
	shape := groups.Collapse(source.Shape())
	if IsIdentity(source) {
		return like(source, shape, nil)
	}
	strides, offset, _ := source.Strides()
	strides, contiguous := collapseStrides(strides, source.Shape(), groups)
	if !contiguous {
		return nil
	}
	return like(source, shape, ir.Strided(strides, offset))
}

func expandStrides(strides, expanded []int64, groups shaped.Groups) []int64 {
	result := slices.Repeat([]int64{1}, len(expanded))
	for i, group := range groups {
		stride := strides[i]
		for _, dim := range slices.Backward(group) {
			result[dim], stride = stride, shaped.Mul(stride, expanded[dim])
		}
	}
	return result
}

// collapseStrides gives each group the stride of its innermost dimension that is not of size 1.
func collapseStrides(strides, sizes []int64, groups shaped.Groups) (result []int64, contiguous bool) {
	contiguous = true
	for _, group := range groups {
		for len(group) > 1 && sizes[group[len(group)-1]] == 1 {
			group = group[:len(group)-1]
		}
		inner := group[len(group)-1]
		stride := strides[inner]
		if sizes[inner] == ir.Dynamic && len(group) > 1 { // it may turn out to be 1
			stride = ir.Dynamic
		}
		result = append(result, stride)
		for _, dim := range slices.Backward(group) {
			if sizes[dim] != 1 && stride != ir.Dynamic && strides[dim] != ir.Dynamic && stride != strides[dim] {
				contiguous = false
			}
			stride = shaped.Mul(stride, sizes[dim])
		}
	}
	return result, contiguous
}

// verifyGroups checks that the groups lead from one shape to the other.
func verifyGroups(op *ir.Op, groups shaped.Groups, expanded, collapsed []int64) error {
	if len(groups) != len(collapsed) {
		return op.Errorf("invalid number of reassociation groups: found %d, expected %d", len(groups), len(collapsed))
	}
	next := 0
	for i, group := range groups {
		for _, dim := range group {
			if dim != int64(next) {
				return op.Errorf("reassociation indices must be contiguous")
			}
			next++
			if next > len(expanded) {
				return op.Errorf("reassociation index %d is out of bounds", dim)
			}
		}
		part := shaped.Part(expanded, group)
		if slices.Contains(part, ir.Dynamic) != (collapsed[i] == ir.Dynamic) {
			return op.Errorf("collapsed dim (%d) must be dynamic if and only if reassociation group is dynamic", i)
		}
		if size := shaped.Product(part); size != collapsed[i] {
			return op.Errorf("collapsed dim size (%d) must equal reassociation group size (%s)", collapsed[i], new(ir.Writer).Dim(size))
		}
		if len(group) == 0 {
			return op.Errorf("reassociation group %d is empty", i)
		}
	}
	if len(collapsed) == 0 && shaped.Product(expanded) != 1 {
		return op.Errorf("rank 0 memrefs can only be extended/collapsed with/from ones")
	}
	if len(collapsed) > 0 && next != len(expanded) {
		return op.Errorf("expanded rank (%d) inconsistent with number of reassociation indices (%d)", len(expanded), next)
	}
	return nil
}

func verifyExpandShape(op *ir.Op) error {
	from, to, groups := TypeOf(op.Operand(0)), TypeOf(op.Result(0)), shaped.GroupsOf(op)
	if from.Rank() > to.Rank() {
		return op.Errorf("has source rank %d and result rank %d. This is not an expansion (%[1]d > %[2]d).", from.Rank(), to.Rank())
	}
	if err := verifyGroups(op, groups, to.Shape(), from.Shape()); err != nil {
		return err
	}
	if want := ExpandedType(from, to.Shape(), groups); to != want {
		return op.Errorf("expected expanded type to be '%v' but found '%v'", want, to)
	}
	if err := shaped.VerifyOutputShape(op); err != nil {
		return err
	}
	for i, size := range op.Ints("static_output_shape") {
		if stated := to.Shape()[i]; stated != ir.Dynamic && stated != size || size < 0 && size != ir.Dynamic {
			return op.Errorf("invalid output shape provided at pos %d", i)
		}
	}
	return nil
}

func verifyCollapseShape(op *ir.Op) error {
	from, to, groups := TypeOf(op.Operand(0)), TypeOf(op.Result(0)), shaped.GroupsOf(op)
	if from.Rank() < to.Rank() {
		return op.Errorf("has source rank %d and result rank %d. This is not a collapse (%[1]d < %[2]d).", from.Rank(), to.Rank())
	}
	if err := verifyGroups(op, groups, from.Shape(), to.Shape()); err != nil {
		return err
	}
	switch want := CollapsedType(from, groups); {
	case want == nil:
		return op.Errorf("invalid source layout map or collapsing non-contiguous dims")
	case want != to:
		return op.Errorf("expected collapsed type to be '%v' but found '%v'", want, to)
	}
	return nil
}

// reshapeSource makes op reshape source instead. If its type would then be t and not its own, build
// makes a new operation, which is cast.
func reshapeSource(op *ir.Op, r *rewrite.Rewriter, source *ir.Value, t *ir.MemRefType, build func() *ir.Value) bool {
	if ir.Type(t) == op.Type() {
		r.SetOperand(op, 0, source)
		return true
	}
	return t != nil && canCast(t, op.Type()) && replaceByCast(op, r, build())
}

// collapse(cast(m)) => cast(collapse(m))
func collapseOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.WeakeningCastSource(op.Operand(0))
	if source == nil {
		return false
	}
	groups := shaped.GroupsOf(op)
	t := CollapsedType(TypeOf(source), groups)
	return reshapeSource(op, r, source, t, func() *ir.Value { return Reshapes.NewCollapse(r.Builder, t, source, groups) })
}

// expand(cast(m)) => cast(expand(m)), if the constant sizes account for the static ones of m
func expandOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.WeakeningCastSource(op.Operand(0))
	if source == nil {
		return false
	}
	groups, sizes := shaped.GroupsOf(op), shaped.OutputShape(op)
	shaped.FoldList(sizes, 0)
	shape := shaped.Static(sizes)
	if !slices.Equal(groups.Collapse(shape), TypeOf(source).Shape()) {
		return false
	}
	t := ExpandedType(TypeOf(source), shape, groups)
	return reshapeSource(op, r, source, t, func() *ir.Value { return Reshapes.NewExpand(r.Builder, t, source, groups, sizes) })
}
