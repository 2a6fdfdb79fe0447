package shaped

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// The formats of the two reshapes. ExpandFormat needs SliceSyntax.
const (
	ExpandFormat = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) " +
		"attr-dict `:` type($src) `into` type($result)"
	CollapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)"
)

// ExpandAttrs are the attributes of an expand_shape, whose operands are "src" and "output_shape".
var ExpandAttrs = []ir.AttrSlot{GroupsAttr, ir.Required("static_output_shape", ir.I64ArrayKind)}

// OutputShape returns the sizes that an expand_shape is given.
func OutputShape(op *ir.Op) []ir.Mixed { return List(op, "output_shape", "static_output_shape") }

// VerifyOutputShape checks that an expand_shape is given a size for each dimension of its result.
func VerifyOutputShape(op *ir.Op) error {
	static := op.Ints("static_output_shape")
	if rank := ir.Rank(op.Type()); len(static) != rank {
		return op.Errorf("expected number of static shape bounds to be equal to the output rank (%d) but found %d inputs instead",
			rank, len(static))
	}
	if want, values := ir.NumDynamic(static), op.NumOperands()-1; values != want {
		return op.Errorf("mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has "+
			"%d dynamic dims while output_shape has %d values", want, values)
	}
	return nil
}

// ReadOutputShape returns the sizes of a running expand_shape. It is undefined behaviour if they do
// not collapse to the source's shape.
func ReadOutputShape(x interp.Step, source []int64) []int64 {
	sizes := ReadList(x, x.Op.Ints("static_output_shape"), "output_shape")
	if slices.Min(append(sizes, 0)) < 0 {
		x.Undefined("the shape %v cannot be expanded to %v", source, sizes)
	}
	for dim, group := range GroupsOf(x.Op) {
		if factors := Part(sizes, group); Product(factors) != source[dim] {
			x.Undefined("the shape %v cannot be expanded to %v, as %d is not the product of %v", source, sizes, source[dim], factors)
		}
	}
	return sizes
}

// Reshapes is a dialect's expand_shape, collapse_shape and cast. Its methods are their builders, and
// the folds and patterns that hold for tensors and memrefs alike.
type Reshapes struct{ Expand, Collapse, Cast *ir.OpDef }

// NewExpand builds an expand_shape.
func (d Reshapes) NewExpand(b *ir.Builder, t ir.Type, source *ir.Value, groups Groups, sizes []ir.Mixed) *ir.Value {
	static, dynamic := Split(sizes)
	return b.Create(d.Expand, ir.Spec{
		Operands: append([]*ir.Value{source}, dynamic...),
		Types:    []ir.Type{t},
		Attrs:    []ir.NamedAttr{groups.attr(), ir.Named("static_output_shape", ir.I64Array(static))},
	}).Result(0)
}

// NewCollapse builds a collapse_shape.
func (d Reshapes) NewCollapse(b *ir.Builder, t ir.Type, source *ir.Value, groups Groups) *ir.Value {
	return b.Create(d.Collapse, ir.Spec{Operands: []*ir.Value{source}, Types: []ir.Type{t}, Attrs: []ir.NamedAttr{groups.attr()}}).Result(0)
}

// Fold is the Fold hook of both reshapes: it drops one that changes nothing or that undoes the
// other, and reshapes a constant.
func (d Reshapes) Fold(op *ir.Op, known []ir.Attr) ir.Mixed {
	source, t := op.Operand(0), op.Type().(ir.Shaped)
	if source.Type() == op.Type() {
		return source.Mixed()
	}
	if dense, ok := known[0].(*ir.DenseAttr); ok && ir.HasStaticShape(t) {
		if reshaped, err := dense.WithType(t); err == nil {
			return ir.Known(reshaped)
		}
	}
	inverse := source.DefinedBy(d.Expand)
	if op.Is(d.Expand) {
		inverse = source.DefinedBy(d.Collapse)
	}
	if inverse == nil || inverse.Operand(0).Type() != op.Type() {
		return ir.Mixed{}
	}
	ambiguous := func(group []int64) bool { return !followsFromCount(Part(t.Shape(), group)) }
	if followsFromCount(t.Shape()) || op.Attr(GroupsAttr.Name) == inverse.Attr(GroupsAttr.Name) &&
		(op.Is(d.Collapse) || !slices.ContainsFunc(GroupsOf(op), ambiguous)) {
		return inverse.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// followsFromCount reports whether the number of elements decides every size of a shape. Two dynamic
// sizes could share it in several ways, and one beside a size of 0 could be anything.
func followsFromCount(shape []int64) bool {
	dynamic := ir.NumDynamic(shape)
	return dynamic == 0 || dynamic == 1 && !slices.Contains(shape, 0)
}

// producer returns the reshape of kind def that feeds op, unless a layout is in the way.
func producer(op *ir.Op, def *ir.OpDef) *ir.Op {
	inner := op.Operand(0).DefinedBy(def)
	if inner == nil || hasLayout(inner.Type()) || hasLayout(inner.Operand(0).Type()) {
		return nil
	}
	return inner
}

func hasLayout(t ir.Type) bool {
	memref, ok := t.(*ir.MemRefType)
	return ok && memref.Layout != nil && !affinemap.OfLayout(memref).IsIdentity()
}

// replace makes op one reshape of source, in the direction that the ranks ask for.
func (d Reshapes) replace(op *ir.Op, r *rewrite.Rewriter, source *ir.Value, groups Groups) bool {
	if ir.Rank(source.Type()) > ir.Rank(op.Type()) {
		r.Replace(op, d.NewCollapse(r.Builder, op.Type(), source, groups))
	} else {
		r.Replace(op, d.NewExpand(r.Builder, op.Type(), source, groups, OutputShape(op)))
	}
	return true
}

// ComposeSame is the pattern expand(expand(x)) => expand(x), and likewise for collapse.
func (d Reshapes) ComposeSame(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := producer(op, op.Def)
	if inner == nil || hasLayout(op.Type()) {
		return false
	}
	coarse, fine := GroupsOf(inner).ends(), GroupsOf(op).ends()
	if op.Is(d.Collapse) {
		coarse, fine = fine, coarse
	}
	if len(coarse) == len(fine) {
		return false
	}
	for i, end := range coarse {
		coarse[i] = fine[end-1]
	}
	return d.replace(op, r, inner.Operand(0), groupsEndingAt(coarse))
}

// CollapseOfExpand is the pattern collapse(expand(x)) => one reshape or cast of x. It applies if the
// groups of one lie within those of the other.
func (d Reshapes) CollapseOfExpand(op *ir.Op, r *rewrite.Rewriter) bool {
	expand := producer(op, d.Expand)
	if expand == nil || expand.Operand(0).Type() == op.Type() {
		return false
	}
	source := expand.Operand(0)
	fine, coarse := GroupsOf(op).ends(), GroupsOf(expand).ends()
	change := len(fine) - len(coarse)
	if change < 0 {
		fine, coarse = coarse, fine
	}
	for i, end := range coarse {
		at, found := slices.BinarySearch(fine, end)
		if !found {
			return false
		}
		coarse[i] = at + 1
	}
	groups := groupsEndingAt(coarse)
	switch {
	case change < 0:
		r.Replace(op, d.NewCollapse(r.Builder, op.Type(), source, groups))
	case change > 0:
		var sizes []ir.Mixed
		expanded := OutputShape(expand)
		for _, group := range GroupsOf(op) {
			sizes = append(sizes, multiply(r.Builder, Part(expanded, group)))
		}
		r.Replace(op, d.NewExpand(r.Builder, op.Type(), source, groups, sizes))
	case ir.CompatibleShapes(source.Type(), op.Type()):
		r.Replace(op, r.NewAs(d.Cast, op.Type(), source))
	default:
		return false
	}
	return true
}

// multiply builds the product of sizes, with the constants gathered into a last factor.
func multiply(b *ir.Builder, sizes []ir.Mixed) ir.Mixed {
	var product *ir.Value
	factor := int64(1)
	for _, size := range sizes {
		if n, ok := size.ConstInt(); ok {
			factor *= n
		} else if product == nil {
			product = size.Value
		} else {
			product = b.New(arith.MulI, product, size.Value)
		}
	}
	if product == nil {
		return ir.KnownIndex(factor)
	}
	if factor != 1 {
		product = b.New(arith.MulI, product, arith.NewIndex(b, factor))
	}
	return product.Mixed()
}

// ExpandOfCollapse is the pattern expand(collapse(x)) => one reshape of x. It applies if the shapes
// show how, group by group.
func (d Reshapes) ExpandOfCollapse(op *ir.Op, r *rewrite.Rewriter) bool {
	collapse := producer(op, d.Collapse)
	if collapse == nil {
		return false
	}
	source := collapse.Operand(0)
	long, short := ir.ShapeOf(source.Type()), ir.ShapeOf(op.Type())
	longGroups, shortGroups := GroupsOf(collapse), GroupsOf(op)
	switch {
	case len(long) == len(short):
		return false
	case len(long) < len(short):
		long, short, longGroups, shortGroups = short, long, shortGroups, longGroups
	}
	if len(longGroups) == 0 {
		groups, ok := InferGroups(long, short)
		return ok && d.replace(op, r, source, groups)
	}
	var ends []int
	for i, group := range longGroups {
		from, to := Part(long, group), Part(short, shortGroups[i])
		groups, ok := InferGroups(from, to)
		if slices.Equal(from, to) {
			groups, ok = slices.Collect(slices.Chunk(group, 1)), true
		}
		if !ok || !followsFromCount(from) && !followsFromCount(to) {
			return false
		}
		for _, end := range groups.ends() {
			ends = append(ends, int(group[0])+end)
		}
	}
	return d.replace(op, r, source, groupsEndingAt(ends))
}
