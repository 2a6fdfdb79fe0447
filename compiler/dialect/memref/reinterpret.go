package memref

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// ReinterpretCast views a memref's buffer with another offset, sizes and strides.
var ReinterpretCast = &ir.OpDef{
	Name:     "memref.reinterpret_cast",
	Operands: shaped.SliceOperands(ir.One("source", ir.AnyRankOfMemRef)),
	Results:  []ir.Slot{ir.One("result", stridedMemRef)},
	Attrs:    shaped.SliceAttrs,
	Traits:   ir.Pure | ir.SizedOperands,
	Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) " +
		"`` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) " +
		"`` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)",
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("reinterpret_cast"),
	Verify:    verifyReinterpretCast,
	Impls:     []any{&shaped.Sliced{Lengths: func(op *ir.Op) (int, int) { return 1, ir.Rank(op.Type()) }}},
	Eval: viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		box := shaped.ReadBox(x)
		r.Offset, r.Sizes, r.Strides = box.Offsets[0], box.Sizes, box.Strides
		return &r
	}),
}

// NewReinterpretCast builds the memref of type t that has the metadata.
func NewReinterpretCast(b *ir.Builder, t ir.Type, m Metadata) *ir.Value {
	s := shaped.Slice{Offsets: []ir.Mixed{m.Offset}, Sizes: m.Sizes, Strides: m.Strides}
	return b.CreateChecked(ReinterpretCast, s.Spec(t, m.Base)).Result(0)
}

func verifyReinterpretCast(op *ir.Op) error {
	from, to, box := op.Operand(0).Type(), TypeOf(op.Result(0)), shaped.BoxOf(op)
	if ir.MemorySpace(from) != to.Space {
		return op.PlainErrorf("different memory spaces specified for source type '%v' and result memref type '%v'", from, to)
	}
	if ir.ElemOrSelf(from) != to.Elem() {
		return op.PlainErrorf("different element types specified for source type '%v' and result memref type '%v'", from, to)
	}
	strides, offset, _ := to.Strides()
	for _, list := range [...]struct {
		what          string
		stated, given []int64
	}{{"size", to.Shape(), box.Sizes}, {"offset", []int64{offset}, box.Offsets}, {"stride", strides, box.Strides}} {
		for i, stated := range list.stated {
			if stated == ir.Dynamic || stated == list.given[i] {
				continue
			}
			given, where := "dynamic", ""
			if list.given[i] != ir.Dynamic {
				given = strconv.FormatInt(list.given[i], 10)
			}
			if list.what != "offset" {
				where = " in dim = " + strconv.Itoa(i)
			}
			return op.PlainErrorf("expected result type with %s = %s instead of %d%s", list.what, given, stated, where)
		}
	}
	return nil
}

// A reinterpret_cast looks through other views of the same buffer, and goes if it changes nothing.
func foldReinterpretCast(op *ir.Op, _ []ir.Attr) ir.Mixed {
	source := op.Operand(0)
	if inner := source.Op(); inner.Is(ReinterpretCast) || inner.Is(Cast) || inner.Is(SubView) && shaped.All(shaped.SliceOf(inner).Offsets, 0) {
		op.SetOperand(0, inner.Operand(0))
		return shaped.InPlace(op, inner != op)
	}
	if source.Type() == op.Type() && isFullyStatic(TypeOf(source)) && shaped.BoxOf(op).Offsets[0] == 0 {
		return source.Mixed()
	}
	return ir.Mixed{}
}

// reinterpret_cast(the metadata of m) => m, and with other numbers => reinterpret_cast(m)
func reinterpretOfMetadata(op *ir.Op, r *rewrite.Rewriter) bool {
	extract := op.Operand(0).DefinedBy(ExtractStridedMetadata)
	if extract == nil {
		return false
	}
	source := extract.Operand(0)
	same := shaped.SameLists(MetadataOf(op).Numbers(), MetadataOf(extract).Refined(TypeOf(source)).Numbers())
	if !same || !replaceBySource(op, r, source) {
		r.SetOperand(op, 0, source)
	}
	return true
}

// reinterpret_cast with constant operands => cast(reinterpret_cast with them in its type)
func reinterpretOfConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	m := MetadataOf(op)
	offsets := []ir.Mixed{m.Offset}
	if !slices.Contains([]bool{shaped.FoldList(offsets, 0), shaped.FoldList(m.Sizes, 0), shaped.FoldList(m.Strides, shaped.AnyIndex)}, true) {
		return false
	}
	m.Offset = offsets[0]
	t := like(op.Type(), shaped.Static(m.Sizes), ir.Strided(shaped.Static(m.Strides), shaped.Static(offsets)[0]))
	return replaceByCast(op, r, NewReinterpretCast(r.Builder, t, m))
}
