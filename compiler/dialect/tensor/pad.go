package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Pad surrounds a tensor with the elements that its body yields.
var Pad = &ir.OpDef{
	Name:     "tensor.pad",
	Operands: []ir.Slot{ir.One("source", ir.AnyRankedTensor), ir.Many("low", ir.OnlyIndex), ir.Many("high", ir.OnlyIndex)},
	Results:  rankedResult,
	Attrs: []ir.AttrSlot{
		ir.Required("static_low", ir.I64ArrayKind), ir.Required("static_high", ir.I64ArrayKind), ir.Optional("nofold", ir.UnitKind),
	},
	Regions:    []ir.RegionSlot{{Name: "region", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure | ir.SizedOperands,
	Terminator: "tensor.yield",
	Format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) " +
		"`high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)",
	Syntax:        shaped.SliceSyntax,
	NameValue:     ir.NameAll("padded"),
	Verify:        verifyPad,
	VerifyRegions: verifyPadBody,
	Impls: []any{reifyBy(func(b *ir.Builder, op *ir.Op, dim int) ir.Mixed {
		p := paddingOf(op)
		return sum(b, sizeAlong(b, op.Operand(0), dim), p.Low[dim], p.High[dim])
	})},
	Eval: interp.Do(runPad),
}

// Padding is how many elements a Pad adds before and after each dimension.
type Padding struct{ Low, High []ir.Mixed }

// paddingOf returns the padding of a Pad, in new lists.
func paddingOf(op *ir.Op) Padding {
	return Padding{shaped.List(op, "low", "static_low"), shaped.List(op, "high", "static_high")}
}

// shape returns what is known of a shape once it is padded.
func (p Padding) shape(source []int64) []int64 {
	return paddedShape(source, shaped.Static(p.Low), shaped.Static(p.High))
}

func paddedShape(source, low, high []int64) []int64 {
	shape := make([]int64, len(source))
	for i, size := range source {
		shape[i] = shaped.Add(size, shaped.Add(low[i], high[i]))
	}
	return shape
}

// spec returns the content of a Pad, without its body.
func (p Padding) spec(t ir.Type, source *ir.Value) ir.Spec {
	staticLow, low := shaped.Split(p.Low)
	staticHigh, high := shaped.Split(p.High)
	return ir.Spec{
		Groups: [][]*ir.Value{{source}, low, high},
		Types:  []ir.Type{t},
		Attrs:  []ir.NamedAttr{ir.Named("static_low", ir.I64Array(staticLow)), ir.Named("static_high", ir.I64Array(staticHigh))},
	}
}

// NewPad builds a Pad that adds one value everywhere. A nil t is inferred.
func NewPad(b *ir.Builder, t ir.Type, source *ir.Value, p Padding, value *ir.Value) *ir.Value {
	if t == nil {
		t = unencoded(source.Type(), p.shape(shapeOf(source)))
	}
	return addBody(b, b.CreateChecked(Pad, p.spec(t, source)).Result(0), func([]*ir.Value) *ir.Value { return value })
}

// PaddingValue returns the value that a Pad adds everywhere, or nil if it depends on the position.
// It is a constant, or is defined outside the Pad. It is nil too if the body has an effect, since
// the value alone could not then stand for it.
func PaddingValue(op *ir.Op) *ir.Value {
	if v := yielded(op); (v.Constant() != nil || v.Block() != op.Body()) && analysis.EffectFree(op) {
		return v
	}
	return nil
}

func verifyPad(op *ir.Op) error {
	source, t := typeOf(op.Operand(0)), typeOf(op.Result(0))
	low, high := op.Ints("static_low"), op.Ints("static_high")
	if len(low) != source.Rank() || len(high) != source.Rank() || ir.HasNegativeSize(paddedShape(source.Shape(), low, high)) {
		return op.PlainErrorf("failed to infer expectedType from sourceType '%v', specified resultType is '%v'", source, t)
	}
	if shape := paddedShape(source.Shape(), low, high); !shaped.HasStaticNumbersOf(t.Shape(), shape) || !ir.CompatibleDims(t.Shape(), shape) {
		return op.PlainErrorf("specified type '%v' does not match the inferred type '%v'", t, unencoded(source, shape))
	}
	for _, side := range [...]string{"low", "high"} {
		if err := shaped.VerifyList(op, side, source.Rank(), op.Ints("static_"+side), len(op.Group(side))); err != nil {
			return err
		}
	}
	return nil
}

func verifyPadBody(op *ir.Op) error {
	args := op.Body().ArgTypes()
	if rank := ir.Rank(op.Type()); len(args) != rank {
		return op.PlainErrorf("expected the block to have %d arguments", rank)
	}
	if i := slices.IndexFunc(args, notIndex); i >= 0 {
		return op.Errorf("expected block argument %d to be an index", i+1)
	}
	if yielded(op).Type() != ir.ElemOrSelf(op.Type()) {
		return op.Errorf("expected yield type to match shape element type")
	}
	return nil
}

func runPad(x interp.Step) {
	source := x.Array(0)
	low, high := shaped.ReadList(x, x.Op.Ints("static_low"), "low"), shaped.ReadList(x, x.Op.Ints("static_high"), "high")
	if slices.ContainsFunc(low, isNegative) || slices.ContainsFunc(high, isNegative) {
		x.Undefined("the padding low%v high%v is negative", low, high)
	}
	if ir.ElemOrSelf(x.Op.Type()) != ir.ElemOrSelf(x.Op.Operand(0).Type()) {
		x.Undefined("the result and the source have different element types")
	}
	result, within := x.NewResult(0, paddedShape(source.Shape, low, high)), make([]int64, len(low))
	if x.TryGenerate(result) { // which has no effect, so it does no harm to run the body for every element
		strides := ir.RowMajorStrides(result.Shape)
		start, _ := result.Offset(low)
		x.SetStrided(result, int64(start), strides, source)
		give(x, result)
		return
	}
	fill(result, func(indices []int64) interp.Value {
		for i, index := range indices {
			within[i] = index - low[i]
		}
		if offset, ok := source.Offset(within); ok {
			return source.At(offset)
		}
		return runBody(x, indices)
	})
	give(x, result)
}
