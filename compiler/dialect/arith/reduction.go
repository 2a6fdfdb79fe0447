package arith

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// RMWKind is how an atomic update or a reduction combines two values.
type RMWKind int64

// The kinds, numbered as in RMWKinds.
const (
	RMWAddF RMWKind = iota
	RMWAddI
	RMWAndI
	RMWAssign
	RMWMaximumF
	RMWMaxNumF
	RMWMaxS
	RMWMaxU
	RMWMinimumF
	RMWMinNumF
	RMWMinS
	RMWMinU
	RMWMulF
	RMWMulI
	RMWOrI
	RMWXOrI
)

// RMWKinds is MLIR's AtomicRMWKind enumeration.
var RMWKinds = &ir.Enum{
	Summary: zeroToFifteen,
	Cases: ir.Numbered("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
		"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"),
}

// combiners has each kind's operation, and its identity for an integer's width or a float's format.
var combiners = [...]struct {
	op       *ir.OpDef
	integer  func(width int) num.Int
	floating func(num.Format) num.Float
}{
	RMWAddF:     {op: AddF, floating: func(f num.Format) num.Float { return f.Zero(false) }},
	RMWAddI:     {op: AddI, integer: num.Zero},
	RMWAndI:     {op: AndI, integer: num.AllOnes},
	RMWMaximumF: {op: MaximumF, floating: func(f num.Format) num.Float { return extreme(f, true) }},
	RMWMaxNumF:  {op: MaxNumF, floating: func(f num.Format) num.Float { return f.NaN(true) }},
	RMWMaxS:     {op: MaxSI, integer: num.MinSigned},
	RMWMaxU:     {op: MaxUI, integer: num.Zero},
	RMWMinimumF: {op: MinimumF, floating: func(f num.Format) num.Float { return extreme(f, false) }},
	RMWMinNumF:  {op: MinNumF, floating: func(f num.Format) num.Float { return f.NaN(false) }},
	RMWMinS:     {op: MinSI, integer: num.MaxSigned},
	RMWMinU:     {op: MinUI, integer: num.AllOnes},
	RMWMulF:     {op: MulF, floating: func(f num.Format) num.Float { return num.FromFloat64(f, 1) }},
	RMWMulI:     {op: MulI, integer: func(width int) num.Int { return num.NewInt(width, 1) }},
	RMWOrI:      {op: OrI, integer: num.Zero},
	RMWXOrI:     {op: XOrI, integer: num.Zero},
}

func extreme(f num.Format, negative bool) num.Float {
	if f.HasInf() {
		return f.Inf(negative)
	}
	return f.Largest(negative)
}

func (k RMWKind) String() string { return RMWKinds.Name(int64(k)) }

// Op returns the operation that combines two values; nil for RMWAssign, which keeps the second.
func (k RMWKind) Op() *ir.OpDef { return combiners[k].op }

// OnFloats reports whether the kind combines floats. RMWAssign is for any type, and the rest for
// integers.
func (k RMWKind) OnFloats() bool { return combiners[k].floating != nil }

// Identity returns the value of type t that a reduction starts from. It returns nil for RMWAssign,
// and for a type that the kind does not combine.
func (k RMWKind) Identity(t ir.Type) ir.TypedAttr {
	switch c, elem := combiners[k], ir.ElemOrSelf(t); {
	case c.floating != nil && ir.IsFloat(elem):
		return Splat(t, c.floating(elem.(*ir.FloatType).Format).Bits())
	case c.integer != nil && ir.IsIntOrIndex(elem):
		return Splat(t, c.integer(ElemWidth(t)))
	}
	return nil
}

// Combine builds the combination of two values.
func (k RMWKind) Combine(b *ir.Builder, x, y *ir.Value) *ir.Value {
	if k == RMWAssign {
		return y
	}
	return b.New(k.Op(), x, y)
}
