package arith

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The operations from two integers to a third.
var (
	AddI       = &ir.OpDef{Name: "arith.addi"}
	SubI       = &ir.OpDef{Name: "arith.subi"}
	MulI       = &ir.OpDef{Name: "arith.muli"}
	DivUI      = &ir.OpDef{Name: "arith.divui"}
	DivSI      = &ir.OpDef{Name: "arith.divsi"}
	CeilDivUI  = &ir.OpDef{Name: "arith.ceildivui"}
	CeilDivSI  = &ir.OpDef{Name: "arith.ceildivsi"}
	FloorDivSI = &ir.OpDef{Name: "arith.floordivsi"}
	RemUI      = &ir.OpDef{Name: "arith.remui"}
	RemSI      = &ir.OpDef{Name: "arith.remsi"}
	AndI       = &ir.OpDef{Name: "arith.andi"}
	OrI        = &ir.OpDef{Name: "arith.ori"}
	XOrI       = &ir.OpDef{Name: "arith.xori"}
	ShLI       = &ir.OpDef{Name: "arith.shli"}
	ShRUI      = &ir.OpDef{Name: "arith.shrui"}
	ShRSI      = &ir.OpDef{Name: "arith.shrsi"}
	MaxSI      = &ir.OpDef{Name: "arith.maxsi"}
	MaxUI      = &ir.OpDef{Name: "arith.maxui"}
	MinSI      = &ir.OpDef{Name: "arith.minsi"}
	MinUI      = &ir.OpDef{Name: "arith.minui"}
)

func defineIntegerOps(d *ir.Dialect) {
	d.Define(AddI, intBinary(num.Add, ir.Commutative, mayWrap))
	d.Define(SubI, intBinary(num.Sub, 0, mayWrap))
	d.Define(MulI, intBinary(num.Mul, ir.Commutative, mayWrap, namesVScale))
	d.Define(DivUI, intBinary(num.UDiv, 0, UnsignedDivision, mayBeExact))
	d.Define(DivSI, intBinary(num.SDiv, 0, SignedDivision, mayBeExact))
	d.Define(CeilDivUI, intBinary(num.UCeilDiv, 0, UnsignedDivision))
	d.Define(CeilDivSI, intBinary(num.SCeilDiv, 0, SignedDivision, keepsMinimum))
	d.Define(FloorDivSI, intBinary(num.SFloorDiv, 0, SignedDivision))
	d.Define(RemUI, intBinary(num.URem, 0, UnsignedDivision))
	d.Define(RemSI, intBinary(num.SRem, 0, SignedDivision))
	d.Define(AndI, intBinary(num.And, ir.Commutative|ir.Idempotent))
	d.Define(OrI, intBinary(num.Or, ir.Commutative|ir.Idempotent))
	d.Define(XOrI, intBinary(num.Xor, ir.Commutative))
	d.Define(ShLI, intBinary(num.Shl, 0, mayWrap))
	d.Define(ShRUI, intBinary(num.LShr, 0, mayBeExact))
	d.Define(ShRSI, intBinary(num.AShr, 0, mayBeExact))
	d.Define(MaxSI, intBinary(num.SMax, ir.Commutative))
	d.Define(MaxUI, intBinary(num.UMax, ir.Commutative))
	d.Define(MinSI, intBinary(num.SMin, ir.Commutative))
	d.Define(MinUI, intBinary(num.UMin, ir.Commutative))

	d.Define(MulSIExtended, extendedMultiply(num.SMulHigh))
	d.Define(MulUIExtended, extendedMultiply(num.UMulHigh))
}

var (
	intOperands = []ir.Slot{ir.One("lhs", ir.SignlessIntOrIndexLike), ir.One("rhs", ir.SignlessIntOrIndexLike)}
	intResult   = []ir.Slot{ir.One("result", ir.SignlessIntOrIndexLike)}
)

func intBinary(kernel *num.IntBinary, traits ir.Trait, options ...func(*ir.OpDef)) *ir.OpDef {
	def := &ir.OpDef{
		Operands: intOperands,
		Results:  intResult,
		Traits:   pureElementwise | ir.SameTypes | traits,
		Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
		Eval:     interp.IntBinary(kernel),
	}
	for _, apply := range options {
		apply(def)
	}
	return def
}

func mayWrap(def *ir.OpDef) {
	def.Attrs = []ir.AttrSlot{overflowSlot}
	def.Format = "$lhs `,` $rhs " + overflowFormat + "attr-dict `:` type($result)"
}

func mayBeExact(def *ir.OpDef) {
	def.Attrs = []ir.AttrSlot{ir.Optional(ExactAttr, ir.UnitKind)}
	def.Format = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
}

// UnsignedDivision lets a division or remainder be speculated only by a constant other than 0:
// hoisting any other out of a loop that never runs could divide by zero.
func UnsignedDivision(def *ir.OpDef) { speculateUnless(def, num.Int.IsZero) }

// SignedDivision is like UnsignedDivision, and also rules out -1, which may overflow.
func SignedDivision(def *ir.OpDef) {
	speculateUnless(def, func(n num.Int) bool { return n.IsZero() || n.IsAllOnes() })
}

func speculateUnless(def *ir.OpDef, unsafe func(divisor num.Int) bool) {
	def.Traits &^= ir.Speculatable
	def.Speculate = func(op *ir.Op) bool {
		divisor := op.Operand(1).Constant()
		if n, ok := SplatInt(divisor); ok {
			return !unsafe(n)
		}
		dense, ok := divisor.(*ir.DenseAttr)
		for i := 0; ok && i < dense.Len(); i++ {
			ok = !unsafe(dense.IntAt(i))
		}
		return ok
	}
}

// keepsMinimum leaves the most negative value unfolded, as MLIR does.
func keepsMinimum(def *ir.OpDef) {
	def.Eval = def.Eval.(interp.Elementwise).FoldIf(func(_ interp.Site, in, _ []num.Int) bool {
		return in[0].IsZero() || !in[0].IsMinSigned() && !in[1].IsMinSigned()
	})
}

// namesVScale calls a constant multiple of the vector scale %c4_vscale.
func namesVScale(def *ir.OpDef) {
	def.NameValue = func(v *ir.Value) string {
		if !ir.IsIndex(v.Type()) {
			return ""
		}
		for i := range 2 {
			if scale := v.Op().Operand(i).Op(); scale != nil && scale.Name() == "vector.vscale" {
				if n, ok := v.Op().Operand(1 - i).ConstInt(); ok {
					return "c" + strconv.FormatInt(n, 10) + "_vscale"
				}
			}
		}
		return ""
	}
}

// AddUIExtended gives a sum and its carry.
var AddUIExtended = &ir.OpDef{
	Name:     "arith.addui_extended",
	Operands: intOperands,
	Results:  []ir.Slot{ir.One("sum", ir.SignlessIntOrIndexLike), ir.One("overflow", ir.BoolLike)},
	Traits:   pureElementwise | ir.Commutative,
	Rules:    []ir.TypeRule{ir.AllMatch("lhs", "rhs", "sum")},
	Infer: func(op *ir.Op) ([]ir.Type, error) {
		t := op.Operand(0).Type()
		return []ir.Type{t, ir.I1SameShape(t)}, nil
	},
	Format:    "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
	NameValue: ir.NameBySlot,
	Eval: twoResults(func(x, y num.Int) (num.Int, num.Int) {
		sum, carry := num.Add.Overflows(x, y, false)
		return sum, num.Bool(carry)
	}),
}

// The multiplications that give both halves of a product of twice the width.
var (
	MulSIExtended = &ir.OpDef{Name: "arith.mulsi_extended"}
	MulUIExtended = &ir.OpDef{Name: "arith.mului_extended"}
)

func extendedMultiply(upper *num.IntBinary) *ir.OpDef {
	return &ir.OpDef{
		Operands:  intOperands,
		Results:   []ir.Slot{ir.One("low", ir.SignlessIntOrIndexLike), ir.One("high", ir.SignlessIntOrIndexLike)},
		Traits:    pureElementwise | ir.Commutative,
		Rules:     []ir.TypeRule{ir.AllMatch("lhs", "rhs", "low", "high")},
		Format:    "$lhs `,` $rhs attr-dict `:` type($lhs)",
		NameValue: ir.NameBySlot,
		Eval: twoResults(func(x, y num.Int) (num.Int, num.Int) {
			high, _ := upper.Eval(x, y, 0)
			return x.Mul(y), high
		}),
	}
}

func twoResults(compute func(x, y num.Int) (num.Int, num.Int)) interp.Elementwise {
	kernel := interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
		out[0], out[1] = compute(in[0], in[1])
		return num.OK
	}}
	return interp.Elementwise{Kernel: func(interp.Site) interp.Kernel { return kernel }}
}
