package arith

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// The casts. Build one with [ir.Builder.NewAs].
var (
	ExtUI       = &ir.OpDef{Name: "arith.extui"}
	ExtSI       = &ir.OpDef{Name: "arith.extsi"}
	TruncI      = &ir.OpDef{Name: "arith.trunci"}
	ExtF        = &ir.OpDef{Name: "arith.extf"}
	TruncF      = &ir.OpDef{Name: "arith.truncf"}
	UIToFP      = &ir.OpDef{Name: "arith.uitofp"}
	SIToFP      = &ir.OpDef{Name: "arith.sitofp"}
	FPToUI      = &ir.OpDef{Name: "arith.fptoui"}
	FPToSI      = &ir.OpDef{Name: "arith.fptosi"}
	IndexCast   = &ir.OpDef{Name: "arith.index_cast"}
	IndexCastUI = &ir.OpDef{Name: "arith.index_castui"}
	Bitcast     = &ir.OpDef{Name: "arith.bitcast"}
)

// The casts between floats that also multiply, or divide, by a power of two.
var (
	ScalingExtF   = &ir.OpDef{Name: "arith.scaling_extf"}
	ScalingTruncF = &ir.OpDef{Name: "arith.scaling_truncf"}
)

func defineCastOps(d *ir.Dialect) {
	d.Define(ExtUI, cast(fixedInts, fixedInts, widens, interp.IntCast(num.ZExt)))
	d.Define(ExtSI, cast(fixedInts, fixedInts, widens, interp.IntCast(num.SExt)))
	d.Define(TruncI, cast(fixedInts, fixedInts, narrows, interp.IntCast(num.Trunc), overflowSlot))
	d.Define(ExtF, cast(ir.FloatLike, ir.FloatLike, widens, exactFloatCast, optionalFastMath))
	d.Define(TruncF, cast(ir.FloatLike, ir.FloatLike, narrows, exactFloatCast, roundingSlot, optionalFastMath))
	d.Define(UIToFP, cast(fixedInts, ir.FloatLike, nil, interp.IntToFloat(num.UIToFP)))
	d.Define(SIToFP, cast(fixedInts, ir.FloatLike, nil, interp.IntToFloat(num.SIToFP)))
	d.Define(FPToUI, cast(ir.FloatLike, fixedInts, nil, interp.FloatToInt(num.FPToUI)))
	d.Define(FPToSI, cast(ir.FloatLike, fixedInts, nil, interp.FloatToInt(num.FPToSI)))
	d.Define(IndexCast, cast(indexCastable, indexCastable, oneIsIndex, interp.IntCast(num.SExt)))
	d.Define(IndexCastUI, cast(indexCastable, indexCastable, oneIsIndex, interp.IntCast(num.ZExt)))
	d.Define(Bitcast, cast(bitcastable, bitcastable, sameWidth, interp.IntCast(num.ZExt)))

	d.Define(ScalingExtF, scalingCast(widens, scaleUp, optionalFastMath))
	d.Define(ScalingTruncF, scalingCast(narrows, scaleDown, roundingSlot, optionalFastMath))
}

var (
	fixedInts     = ir.Like("signless-fixed-width-integer-like", ir.IsSignlessInt)
	indexCastable = likeOrMemRef("signless-integer-like or memref of signless-integer", ir.IsSignlessIntOrIndex)
	bitcastable   = likeOrMemRef("signless-integer-or-float-like or memref of signless-integer or float",
		func(t ir.Type) bool { return ir.IsSignlessInt(t) || ir.IsFloat(t) })

	optionalFastMath = ir.Optional(FastMathAttr, FastMath.Kind())
	roundingSlot     = ir.Optional(RoundingAttr, roundingMode.Kind())

	sameTensorDims = []ir.TypeRule{ir.Holds("input and output have the same tensor dimensions", func(op *ir.Op) bool {
		return slices.Equal(tensorDims(op.Operand(0).Type()), tensorDims(op.Type()))
	})}
)

func tensorDims(t ir.Type) []int64 {
	if !ir.Is[*ir.TensorType](t) {
		return nil
	}
	return ir.ShapeOf(t)
}

func likeOrMemRef(summary string, elem func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Match: func(t ir.Type) bool {
		return !ir.Is[*ir.UnrankedMemRefType](t) && elem(ir.ElemOrSelf(t))
	}}
}

func widens(from, to ir.Type) bool    { return ElemWidth(from) < ElemWidth(to) }
func narrows(from, to ir.Type) bool   { return ElemWidth(from) > ElemWidth(to) }
func sameWidth(from, to ir.Type) bool { return ElemWidth(from) == ElemWidth(to) }

func oneIsIndex(from, to ir.Type) bool {
	return ir.IsIndex(ir.ElemOrSelf(from)) != ir.IsIndex(ir.ElemOrSelf(to))
}

// cast declares a conversion. If compatible is set, it says which pairs of types are allowed.
func cast(from, to *ir.Constraint, compatible func(from, to ir.Type) bool, eval ir.Meaning, attrs ...ir.AttrSlot) *ir.OpDef {
	return &ir.OpDef{
		Operands: []ir.Slot{ir.One("in", from)},
		Results:  []ir.Slot{ir.One("out", to)},
		Attrs:    attrs,
		Traits:   pureElementwise | ir.SameShapes,
		Rules:    sameTensorDims,
		Format:   "$in " + flagsFormat(attrs) + "attr-dict `:` type($in) `to` type($out)",
		Eval:     eval,
		Impls: []any{&ir.Cast{Compatible: func(from, to ir.Type) bool {
			return sameEncoding(from, to) && (compatible == nil || compatible(from, to))
		}}},
	}
}

func sameEncoding(from, to ir.Type) bool {
	a, _ := from.(*ir.TensorType)
	b, _ := to.(*ir.TensorType)
	return a == nil || b == nil || a.Encoding == b.Encoding
}

func flagsFormat(attrs []ir.AttrSlot) (format string) {
	for _, a := range attrs {
		switch a.Name {
		case OverflowAttr:
			format += overflowFormat
		case RoundingAttr:
			format += "($roundingmode^)? "
		case FastMathAttr:
			format += FastMathFormat
		}
	}
	return format
}

// exactFloatCast folds only a conversion that keeps the value.
var exactFloatCast = interp.Elementwise{Kernel: floatCastKernel}.FoldIf(func(s interp.Site, in, _ []num.Int) bool {
	_, status := num.FromBits(s.InFormat(0), in[0]).Convert(s.OutFormat(), num.NearestEven)
	return status == 0
})

// floatCastKernel rounds to nearest by default; but a truncation to a bare exponent drops the rest.
func floatCastKernel(s interp.Site) interp.Kernel {
	if s.OutFormat() != num.F8E8M0FNU || s.FindAttr(RoundingAttr) != nil {
		return interp.FloatCast.Kernel(s)
	}
	from := s.InFormat(0)
	return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
		out[0] = exponentOf(num.FromBits(from, in[0])).Bits()
		return num.OK
	}}
}

// scaling converts x to another format, and applies a scale on the way.
type scaling func(x, scale num.Float, to num.Format, mode num.Rounding) num.Float

func scalingCast(compatible func(from, to ir.Type) bool, apply scaling, attrs ...ir.AttrSlot) *ir.OpDef {
	return &ir.OpDef{
		Operands: []ir.Slot{ir.One("in", ir.FloatLike), ir.One("scale", ir.FloatLike)},
		Results:  []ir.Slot{ir.One("out", ir.FloatLike)},
		Attrs:    attrs,
		Traits:   pureElementwise,
		Rules:    sameTensorDims,
		Format:   "$in `,` $scale " + flagsFormat(attrs) + "attr-dict `:` type($in) `,` type($scale) `to` type($out)",
		Impls:    []any{scalingCheck(compatible)},
		Eval: interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
			from, by, to, mode := s.InFormat(0), s.InFormat(1), s.OutFormat(), num.Rounding(s.FindInt(RoundingAttr))
			return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
				out[0] = apply(num.FromBits(from, in[0]), exponentOf(num.FromBits(by, in[1])), to, mode).Bits()
				return num.OK
			}}
		}}.Unfolded(),
	}
}

// scalingCheck is like an [ir.Cast] for an operation that has a scale as its second operand.
type scalingCheck func(from, to ir.Type) bool

// Check implements [ir.Checked].
func (compatible scalingCheck) Check(op *ir.Op) error {
	if from, to := op.Operand(0).Type(), op.Type(); !compatible(from, to) || !ir.CompatibleShapes(from, to) || !sameEncoding(from, to) {
		return op.Errorf("operand types %s and result type '%v' are cast incompatible", ir.QuoteTypes(op.OperandTypes()), to)
	}
	return nil
}

// exponentOf returns the power of two that a scale stands for: its exponent bits alone.
func exponentOf(scale num.Float) num.Float {
	if scale.Format() == num.F8E8M0FNU {
		return scale
	}
	return num.FromBits(num.F8E8M0FNU, rounded(scale, num.F32, num.NearestEven).Bits().Extract(fractionBits, 8))
}

func scaleUp(x, scale num.Float, to num.Format, mode num.Rounding) num.Float {
	return num.FMul.Eval(rounded(x, to, mode), rounded(scale, to, mode))
}

func scaleDown(x, scale num.Float, to num.Format, mode num.Rounding) num.Float {
	return rounded(num.FDiv.Eval(x, rounded(scale, x.Format(), num.NearestEven)), to, mode)
}

func rounded(x num.Float, to num.Format, mode num.Rounding) num.Float {
	y, _ := x.Convert(to, mode)
	return y
}

// CastInt returns an integer or index v as another such type, with no operation if it has that type
// already or if the cast folds. Signed says how it is extended.
func CastInt(b *ir.Builder, v *ir.Value, to ir.Type, signed bool) *ir.Value {
	if v.Type() == to {
		return v
	}
	def := TruncI
	switch index, wider := oneIsIndex(v.Type(), to), widens(v.Type(), to); {
	case index && signed:
		def = IndexCast
	case index:
		def = IndexCastUI
	case wider && signed:
		def = ExtSI
	case wider:
		def = ExtUI
	}
	return rewrite.CreateOrFold(b, def, ir.Spec{Operands: []*ir.Value{v}, Types: []ir.Type{to}})[0]
}
