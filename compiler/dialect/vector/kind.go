package vector

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Kind is how a reduction combines two values.
type Kind int64

// The kinds, with MLIR's numbers.
const (
	Add Kind = iota
	Mul
	MinUI
	MinSI
	MinNumF
	MaxUI
	MaxSI
	MaxNumF
	And
	Or
	Xor
	MinimumF
	MaximumF
)

var kinds = &ir.Enum{
	Summary: "Kind of combining function for contractions and reductions",
	Cases: []ir.EnumCase{
		{Name: "add", Value: int64(Add)}, {Name: "mul", Value: int64(Mul)},
		{Name: "minui", Value: int64(MinUI)}, {Name: "minsi", Value: int64(MinSI)}, {Name: "minnumf", Value: int64(MinNumF)},
		{Name: "maxui", Value: int64(MaxUI)}, {Name: "maxsi", Value: int64(MaxSI)}, {Name: "maxnumf", Value: int64(MaxNumF)},
		{Name: "and", Value: int64(And)}, {Name: "or", Value: int64(Or)}, {Name: "xor", Value: int64(Xor)},
		{Name: "maximumf", Value: int64(MaximumF)}, {Name: "minimumf", Value: int64(MinimumF)},
	},
	Mnemonic:  "vector.kind",
	Class:     "::mlir::vector::CombiningKind",
	AttrClass: "Vector_CombiningKindAttr",
}

var (
	requiredKind  = ir.Required("kind", kinds.Kind())
	defaultedKind = ir.Defaulted("kind", kinds.Kind(), kinds.Zero)
)

// kindTable has each kind's kernel and its equal in arith, for the types that it applies to.
var kindTable = [...]struct {
	onInts      *num.IntBinary
	intUpdate   arith.RMWKind
	onFloats    *num.FloatBinary
	floatUpdate arith.RMWKind
}{
	Add:      {onInts: num.Add, intUpdate: arith.RMWAddI, onFloats: num.FAdd, floatUpdate: arith.RMWAddF},
	Mul:      {onInts: num.Mul, intUpdate: arith.RMWMulI, onFloats: num.FMul, floatUpdate: arith.RMWMulF},
	MinUI:    {onInts: num.UMin, intUpdate: arith.RMWMinU},
	MinSI:    {onInts: num.SMin, intUpdate: arith.RMWMinS},
	MaxUI:    {onInts: num.UMax, intUpdate: arith.RMWMaxU},
	MaxSI:    {onInts: num.SMax, intUpdate: arith.RMWMaxS},
	And:      {onInts: num.And, intUpdate: arith.RMWAndI},
	Or:       {onInts: num.Or, intUpdate: arith.RMWOrI},
	Xor:      {onInts: num.Xor, intUpdate: arith.RMWXOrI},
	MinNumF:  {onFloats: num.MinNum, floatUpdate: arith.RMWMinNumF},
	MaxNumF:  {onFloats: num.MaxNum, floatUpdate: arith.RMWMaxNumF},
	MinimumF: {onFloats: num.Minimum, floatUpdate: arith.RMWMinimumF},
	MaximumF: {onFloats: num.Maximum, floatUpdate: arith.RMWMaximumF},
}

func kindOf(op *ir.Op) Kind { return Kind(op.Int("kind")) }

func (k Kind) String() string { return kinds.Name(int64(k)) }

// AppliesTo reports whether the kind combines scalars of type t.
func (k Kind) AppliesTo(t ir.Type) bool {
	return ir.IsFloat(t) && kindTable[k].onFloats != nil || ir.IsIntOrIndex(t) && kindTable[k].onInts != nil
}

// Arith returns the same kind in the arith dialect, for a scalar or vector type that it applies to.
func (k Kind) Arith(t ir.Type) arith.RMWKind {
	if ir.IsFloat(ir.ElemOrSelf(t)) {
		return kindTable[k].floatUpdate
	}
	return kindTable[k].intUpdate
}

// combiner returns what the kind does to two scalars of type t. Poison gives poison.
func (k Kind) combiner(x interp.Step, t ir.Type) func(a, b interp.Value) interp.Value {
	if !k.AppliesTo(t) {
		x.Unsupported("the kind '%v' does not apply to '%v'", k, t)
	}
	var combine func(a, b interp.Value) interp.Value
	width := x.Width(t)
	kernels := &kindTable[k]
	switch {
	case ir.IsFloat(t):
		format := ir.FloatFormat(t)
		// Passes disagree about which of +0 and -0 these two kinds give.
		strict := x.Reading() == interp.Strict && (k == MinNumF || k == MaxNumF)
		combine = func(a, b interp.Value) interp.Value {
			p, q := a.Float(format), b.Float(format)
			if strict && p.IsZero() && q.IsZero() && p != q {
				return poison
			}
			if width <= 64 {
				return interp.Value{Bits: kernels.onFloats.Word(a.Bits, b.Bits, format)}
			}
			return interp.FromBits(kernels.onFloats.Eval(p, q).Bits())
		}
	default:
		combine = func(a, b interp.Value) interp.Value {
			bits, _ := kernels.onInts.Eval(a.Int(width), b.Int(width), 0)
			return interp.FromBits(bits)
		}
	}
	return func(a, b interp.Value) interp.Value {
		if a.Poison || b.Poison {
			return poison
		}
		return combine(a, b)
	}
}

// identity returns the scalar of type t that a reduction with no accumulator starts from.
func (k Kind) identity(x *interp.Machine, t ir.Type) interp.Value {
	if !ir.IsFloat(t) {
		t = ir.Int(x.Width(t))
	}
	return x.FromAttr(k.Arith(t).Identity(t), t)
}
