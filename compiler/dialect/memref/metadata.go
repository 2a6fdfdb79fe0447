package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dim gives the size of a dimension.
var Dim = &ir.OpDef{
	Name: "memref.dim",
	Operands: []ir.Slot{
		ir.One("source", &ir.Constraint{
			Summary: "unranked.memref of any type values or non-0-ranked.memref of any type values",
			Match:   func(t ir.Type) bool { return ir.IsMemRef(t) && ir.Rank(t) != 0 },
		}),
		ir.One("index", ir.OnlyIndex),
	},
	Results:   []ir.Slot{ir.One("result", ir.OnlyIndex)},
	Traits:    ir.NoEffects,
	Speculate: shaped.CanSpeculateDim,
	Format:    "attr-dict $source `,` $index `:` type($source)",
	NameValue: ir.NameAll("dim"),
	Impls:     []any{&shaped.DimLike{}},
	Eval:      interp.Measures(interp.Do(func(x interp.Step) { shaped.RunDim(x, "memref", x.MemRef(0).Sizes) })),
}

// Rank gives the number of dimensions.
var Rank = &ir.OpDef{
	Name:     "memref.rank",
	Operands: []ir.Slot{ir.One("memref", ir.AnyRankOfMemRef)},
	Results:  []ir.Slot{ir.One("result", ir.OnlyIndex)},
	Traits:   ir.Pure,
	Format:   "$memref attr-dict `:` type($memref)",
	Eval:     interp.Do(func(x interp.Step) { x.OutInt(0, int64(len(x.MemRef(0).Sizes))) }),
}

const extractFormat = "$source `:` type($source) `->` type(results) attr-dict"

// ExtractAlignedPointer gives the address that a memref's offset counts from.
var ExtractAlignedPointer = &ir.OpDef{
	Name:      "memref.extract_aligned_pointer_as_index",
	Operands:  []ir.Slot{ir.One("source", ir.AnyRankOfMemRef)},
	Results:   []ir.Slot{ir.One("aligned_pointer", ir.OnlyIndex)},
	Traits:    ir.Pure,
	Format:    extractFormat,
	NameValue: ir.NameAll("intptr"),
	Eval:      interp.Do(func(x interp.Step) { x.OutInt(0, int64(x.MemRef(0).Data)) }),
}

// ExtractStridedMetadata takes a memref apart. ReinterpretCast puts one together.
var ExtractStridedMetadata = &ir.OpDef{
	Name:     "memref.extract_strided_metadata",
	Operands: []ir.Slot{ir.One("source", stridedMemRef)},
	Results: []ir.Slot{
		ir.One("base_buffer", rankedMemRef("strided memref of any type values of rank 0",
			func(t *ir.MemRefType) bool { return t.Rank() == 0 && IsStrided(t) })),
		ir.One("offset", ir.OnlyIndex), ir.Many("sizes", ir.OnlyIndex), ir.Many("strides", ir.OnlyIndex),
	},
	Traits:    ir.Pure,
	Format:    extractFormat,
	NameValue: nameMetadata,
	Infer: func(op *ir.Op) ([]ir.Type, error) {
		t := TypeOf(op.Operand(0))
		if t == nil {
			return nil, op.Errorf("needs a ranked memref")
		}
		return append([]ir.Type{like(t, nil, nil)}, slices.Repeat([]ir.Type{ir.Index}, 1+2*t.Rank())...), nil
	},
	Eval: interp.Do(func(x interp.Step) {
		r, static := x.MemRef(0), staticMetadata(TypeOf(x.Op.Operand(0)))
		x.Out(0, interp.Value{Ref: &interp.MemRef{Base: r.Base, Data: r.Data, Elem: r.Elem}})
		for i, n := range slices.Concat([]int64{r.Offset}, r.Sizes, r.Strides) {
			if static[i] != ir.Dynamic { // they differ where a stride does not matter
				n = static[i]
			}
			x.OutInt(1+i, n)
		}
	}),
}

func nameMetadata(v *ir.Value) string {
	switch rank := (v.Op().NumResults() - 2) / 2; v.Index() {
	case 0:
		return "base_buffer"
	case 1:
		return "offset"
	case 2:
		return "sizes"
	case 2 + rank:
		return "strides"
	}
	return ""
}

// Metadata is a strided memref in parts.
type Metadata struct {
	Base           *ir.Value // any memref with the same buffer
	Offset         ir.Mixed
	Sizes, Strides []ir.Mixed
}

// MetadataOf returns what an ExtractStridedMetadata gives or a ReinterpretCast is given.
func MetadataOf(op *ir.Op) Metadata {
	if op.Is(ExtractStridedMetadata) {
		return metadataFrom(op.Result(0), ir.MixedOf(op.Results()[1:]))
	}
	s := shaped.SliceOf(op)
	return Metadata{op.Operand(0), s.Offsets[0], s.Sizes, s.Strides}
}

// Numbers returns the offset, the sizes and the strides in one new list.
func (m Metadata) Numbers() []ir.Mixed {
	return slices.Concat([]ir.Mixed{m.Offset}, m.Sizes, m.Strides)
}

func metadataFrom(base *ir.Value, numbers []ir.Mixed) Metadata {
	strides := 1 + len(numbers)/2
	return Metadata{base, numbers[0], numbers[1:strides:strides], numbers[strides:]}
}

// staticMetadata returns what a strided type says of [Metadata.Numbers].
func staticMetadata(t *ir.MemRefType) []int64 {
	strides, offset, _ := t.Strides()
	return slices.Concat([]int64{offset}, t.Shape(), strides)
}

// Refined returns the metadata with a constant wherever the memref's type t has a static number.
func (m Metadata) Refined(t *ir.MemRefType) Metadata {
	numbers := m.Numbers()
	for i, n := range staticMetadata(t) {
		if n != ir.Dynamic {
			numbers[i] = ir.KnownIndex(n)
		}
	}
	return metadataFrom(m.Base, numbers)
}

// NewDim builds the size of a dimension, unless the type or the defining operation has it.
func NewDim(b *ir.Builder, memref *ir.Value, dim int) ir.Mixed {
	if shape := ir.ShapeOf(memref.Type()); shape != nil && shape[dim] != ir.Dynamic {
		return ir.KnownIndex(shape[dim])
	}
	return rewrite.NewOrFold(b, Dim, memref, arith.NewIndex(b, int64(dim))).Mixed()
}

// dim of a static dimension, of one that the defining operation was given, or of a cast
func foldDim(op *ir.Op, known []ir.Attr) ir.Mixed {
	dim, ok := ir.IntValue(known[1])
	shape := ir.ShapeOf(op.Operand(0).Type())
	if !ok || dim < 0 || dim >= int64(len(shape)) {
		return ir.Mixed{}
	}
	if shape[dim] != ir.Dynamic {
		return ir.KnownIndex(shape[dim])
	}
	if sizes := shaped.SizesOf(op.Operand(0)); sizes != nil {
		return sizes[dim]
	}
	return shaped.InPlace(op, shaped.FoldMemRefCasts(op, nil))
}

// foldMetadata gives the users of each static number a constant, and looks through a cast. A fold
// cannot return only some results, so this one builds the constants itself. MLIR's does too, which
// shows in the output of every pass that folds.
func foldMetadata(op *ir.Op, _ []ir.Attr) (_ []ir.Mixed, changed bool) {
	for i, n := range staticMetadata(TypeOf(op.Operand(0))) {
		if result := op.Result(1 + i); n != ir.Dynamic && !result.Unused() {
			result.ReplaceUses(arith.NewIndex(ir.Before(op), n))
			changed = true
		}
	}
	if source := shaped.CastSource(op.Operand(0)); source != nil && stridedMemRef.Match(source.Type()) {
		op.SetOperand(0, source)
		changed = true
	}
	return nil, changed
}

// dim(reshape(m, shape), i) => shape[i], loaded before anything can change it
func dimOfReshape(op *ir.Op, r *rewrite.Rewriter) bool {
	reshape, dim := op.Operand(0).DefinedBy(Reshape), op.Operand(1)
	if reshape == nil || !dim.Dominates(reshape) {
		return false
	}
	// A static size is not read from the shape, which may say otherwise.
	shape := ir.ShapeOf(reshape.Type())
	if n, ok := dim.ConstInt(); ok && 0 <= n && n < int64(len(shape)) {
		shape = shape[n : n+1]
	}
	if ir.NumDynamic(shape) < len(shape) {
		return false
	}
	// The load runs whenever the reshape does, so a dim that may not run needs a dimension that exists.
	if n, ok := dim.ConstInt(); op.Block() != reshape.Block() && (!ok || n < 0 || n >= TypeOf(reshape.Operand(1)).Shape()[0]) {
		return false
	}
	r.SetAfter(reshape)
	r.Replace(op, LoadSize(r.Builder, reshape.Operand(1), dim))
	return true
}
