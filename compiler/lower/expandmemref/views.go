package expandmemref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// viewMetadata computes the metadata of a subview, expand_shape or collapse_shape from its source's.
func viewMetadata(b *ir.Builder, op *ir.Op) memref.Metadata {
	source := extract(b, op.Operand(0)).Refined(memref.TypeOf(op.Operand(0)))
	switch op.Def {
	case memref.SubView:
		return subViewMetadata(b, op, source)
	case memref.ExpandShape:
		return expandedMetadata(b, op, source)
	}
	return collapsedMetadata(b, op, source)
}

func product(b *ir.Builder, factors ...ir.Mixed) ir.Mixed {
	e := affinemap.Const(1)
	for i := range factors {
		e = e.Mul(affinemap.Symbol(i))
	}
	return affine.FoldedExpr(b, e, factors...)
}

func subViewMetadata(b *ir.Builder, op *ir.Op, source memref.Metadata) memref.Metadata {
	s, dropped := shaped.SliceOf(op), memref.DroppedDims(op)
	offset, symbols := affinemap.Symbol(0), []ir.Mixed{source.Offset}
	for i, stride := range source.Strides {
		s.Strides[i] = product(b, s.Strides[i], stride)
		offset = offset.Add(affinemap.Symbol(len(symbols)).Mul(affinemap.Symbol(len(symbols) + 1)))
		symbols = append(symbols, s.Offsets[i], stride)
	}
	return memref.Metadata{
		Base: source.Base, Offset: affine.FoldedExpr(b, offset, symbols...),
		Sizes: shaped.WithoutDropped(s.Sizes, dropped), Strides: shaped.WithoutDropped(s.Strides, dropped),
	}
}

func expandedMetadata(b *ir.Builder, op *ir.Op, source memref.Metadata) memref.Metadata {
	shape, given := ir.ShapeOf(op.Type()), shaped.OutputShape(op)
	m := memref.Metadata{Base: source.Base, Offset: source.Offset, Sizes: shaped.Indexes(shape...), Strides: shaped.Repeat(1, len(shape))}
	for i, group := range shaped.GroupsOf(op) {
		static, sizes, strides := shaped.Part(shape, group), shaped.Part(m.Sizes, group), shaped.Part(m.Strides, group)
		if ir.NumDynamic(static) > 1 || staticProduct(static) <= 0 {
			// Division cannot recover these sizes from the source's.
			copy(sizes, shaped.Part(given, group))
			for j := range strides {
				strides[j] = product(b, append([]ir.Mixed{source.Strides[i]}, sizes[j+1:]...)...)
			}
			continue
		}
		whole, dynamic := affinemap.Const(staticProduct(static)), slices.Index(static, ir.Dynamic)
		if dynamic >= 0 {
			sizes[dynamic] = affine.FoldedExpr(b, affinemap.Symbol(0).FloorDiv(whole), source.Sizes[i])
		}
		for j := range strides {
			scaled := affinemap.Symbol(0).MulConst(staticProduct(static[j+1:]))
			if j < dynamic {
				strides[j] = affine.FoldedExpr(b, scaled.FloorDiv(whole).Mul(affinemap.Symbol(1)), source.Sizes[i], source.Strides[i])
			} else {
				strides[j] = affine.FoldedExpr(b, scaled, source.Strides[i])
			}
		}
	}
	return m
}

// staticProduct multiplies the sizes that are static.
func staticProduct(shape []int64) int64 {
	return shaped.Product(slices.DeleteFunc(slices.Clone(shape), func(size int64) bool { return size == ir.Dynamic }))
}

func collapsedMetadata(b *ir.Builder, op *ir.Op, source memref.Metadata) memref.Metadata {
	m := memref.Metadata{Base: source.Base, Offset: source.Offset}
	for _, group := range shaped.GroupsOf(op) {
		m.Sizes = append(m.Sizes, product(b, shaped.Part(source.Sizes, group)...))
		m.Strides = append(m.Strides, groupStride(b, memref.TypeOf(op.Operand(0)), source, group))
	}
	return m
}

// groupStride returns the stride of the group's innermost dimension whose size is not 1.
func groupStride(b *ir.Builder, t *ir.MemRefType, source memref.Metadata, group []int64) (stride ir.Mixed) {
	for _, dim := range group {
		switch size := source.Sizes[dim]; {
		case shaped.Is(size, 1):
		case size.Value == nil || !stride.Ok() || memref.IsIdentity(t) || shaped.Same(stride, source.Strides[dim]):
			stride = source.Strides[dim]
		default: // if the size turns out to be 1, its stride may be anything
			unit := arith.NewCmpI(b, num.EQ, size.Value, arith.NewIndex(b, 1))
			stride = b.New(arith.Select, unit, arith.AsIndex(b, stride), arith.AsIndex(b, source.Strides[dim])).Mixed()
		}
	}
	if !stride.Ok() {
		return source.Strides[group[0]]
	}
	return stride
}
