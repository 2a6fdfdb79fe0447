package expandmemref

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// StridedMetadata is --expand-strided-metadata.
var StridedMetadata = &pass.Def{
	Name:    "expand-strided-metadata",
	Summary: "Compute the offsets, sizes and strides of memref views explicitly",
	Run: func(r *pass.Run, root *ir.Op) error {
		var patterns rewrite.Set
		for _, def := range []*ir.OpDef{memref.SubView, memref.ExpandShape, memref.CollapseShape} {
			patterns.Add(def, expandView)
		}
		patterns.Add(memref.ExtractStridedMetadata, resolveMetadata)
		patterns.Add(memref.ExtractAlignedPointer, pointerOfView)
		if err := rewrite.Greedy(r.Context, root, patterns.For, rewrite.Config{}); !errors.Is(err, rewrite.ErrNotConverged) {
			return err
		}
		return nil
	},
}

// view(m) => reinterpret_cast(the buffer of m), with the numbers that the view has
func expandView(op *ir.Op, r *rewrite.Rewriter) bool {
	r.Replace(op, reinterpret(r.Builder, memref.TypeOf(op.Result(0)), viewMetadata(r.Builder, op)))
	return true
}

func extract(b *ir.Builder, v *ir.Value) memref.Metadata {
	return memref.MetadataOf(b.Do(memref.ExtractStridedMetadata, v))
}

// extract_strided_metadata(x) => the numbers that x was made with
func resolveMetadata(op *ir.Op, r *rewrite.Rewriter) bool {
	source := op.Operand(0).Op()
	if source == nil {
		return false
	}
	var m memref.Metadata
	b := r.Builder
	base := op.Result(0).Type()
	switch source.Def {
	case memref.SubView, memref.ExpandShape, memref.CollapseShape:
		m = viewMetadata(b, source)
	case memref.Alloc, memref.Alloca, memref.GetGlobal:
		if !memref.IsIdentity(memref.TypeOf(op.Operand(0))) {
			return false
		}
		m = allocationMetadata(b, op.Operand(0), base)
	case memref.ReinterpretCast:
		if t := memref.TypeOf(source.Operand(0)); t == nil || !memref.IsStrided(t) {
			return false
		}
		m = memref.MetadataOf(source)
		m.Base = extract(b, m.Base).Base
	case memref.MemorySpaceCast:
		m = extract(b, source.Operand(0))
		m.Base = b.NewAs(memref.MemorySpaceCast, base, m.Base)
	case memref.AssumeAlignment:
		m = extract(b, source.Operand(0))
	case memref.ExtractStridedMetadata:
		m = memref.Metadata{Base: source.Result(0), Offset: ir.KnownIndex(0)}
	default:
		return false
	}
	r.Replace(op, append([]*ir.Value{m.Base}, arith.AsIndexes(r.Builder, m.Numbers())...)...)
	return true
}

// allocationMetadata describes a new row-major memref.
func allocationMetadata(b *ir.Builder, v *ir.Value, base ir.Type) memref.Metadata {
	m := memref.Metadata{Base: v, Offset: ir.KnownIndex(0), Sizes: shaped.SizesOf(v)}
	if m.Sizes == nil {
		m.Sizes = shaped.Indexes(ir.ShapeOf(v.Type())...)
	}
	m.Strides = make([]ir.Mixed, len(m.Sizes))
	for i := range slices.Backward(m.Sizes) {
		m.Strides[i] = product(b, m.Sizes[i+1:]...)
	}
	if v.Type() != base {
		m.Base = memref.NewReinterpretCast(b, base, memref.Metadata{Base: v, Offset: m.Offset})
	}
	return m
}

// The aligned pointer of a view that moves only the offset is that of its source.
func pointerOfView(op *ir.Op, r *rewrite.Rewriter) bool {
	view := op.Operand(0).Op()
	if !view.Is(memref.SubView) && !view.Is(memref.ReinterpretCast) {
		return false
	}
	r.SetOperand(op, 0, view.Operand(0))
	return true
}
