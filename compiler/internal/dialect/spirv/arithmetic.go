package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Arithmetic on scalars and vectors.
var (
	SNegate = &ir.OpDef{Name: "spirv.SNegate"}
	FNegate = &ir.OpDef{Name: "spirv.FNegate"}
	IAdd    = &ir.OpDef{Name: "spirv.IAdd"}
	FAdd    = &ir.OpDef{Name: "spirv.FAdd"}
	ISub    = &ir.OpDef{Name: "spirv.ISub"}
	FSub    = &ir.OpDef{Name: "spirv.FSub"}
	IMul    = &ir.OpDef{Name: "spirv.IMul"}
	FMul    = &ir.OpDef{Name: "spirv.FMul"}
	UDiv    = &ir.OpDef{Name: "spirv.UDiv"}
	SDiv    = &ir.OpDef{Name: "spirv.SDiv"}
	FDiv    = &ir.OpDef{Name: "spirv.FDiv"}
	UMod    = &ir.OpDef{Name: "spirv.UMod"}
	SRem    = &ir.OpDef{Name: "spirv.SRem"}
	SMod    = &ir.OpDef{Name: "spirv.SMod"}
	FRem    = &ir.OpDef{Name: "spirv.FRem"}
	FMod    = &ir.OpDef{Name: "spirv.FMod"}
)

// Arithmetic that gives a struct of the low and the high half of its result.
var (
	IAddCarry    = &ir.OpDef{Name: "spirv.IAddCarry"}
	ISubBorrow   = &ir.OpDef{Name: "spirv.ISubBorrow"}
	UMulExtended = &ir.OpDef{Name: "spirv.UMulExtended"}
	SMulExtended = &ir.OpDef{Name: "spirv.SMulExtended"}
)

func defineArithmeticOps(d *ir.Dialect) {
	d.Define(SNegate, negation("spirv.SNegate", 126, inSpecConstant, intsOrMatrix, interp.IntUnary(num.Neg)))
	d.Define(FNegate, negation("spirv.FNegate", 127, 0, floatsOrMatrix, interp.FloatUnary(num.FNeg).Unfolded()))
	d.Define(IAdd, intArithmetic("spirv.IAdd", 128, commutes, intsOrMatrix, num.Add))
	d.Define(FAdd, floatArithmetic("spirv.FAdd", 129, commutes, floatsOrMatrix, interp.FloatBinary(num.FAdd)))
	d.Define(ISub, intArithmetic("spirv.ISub", 130, 0, intsOrMatrix, num.Sub))
	d.Define(FSub, floatArithmetic("spirv.FSub", 131, 0, floatsOrMatrix, interp.FloatBinary(num.FSub)))
	d.Define(IMul, intArithmetic("spirv.IMul", 132, commutes, intsOrMatrix, num.Mul))
	d.Define(FMul, floatArithmetic("spirv.FMul", 133, commutes, floatsOrMatrix, interp.FloatBinary(num.FMul)))
	d.Define(UDiv, intArithmetic("spirv.UDiv", 134, Unsigned, intsOrMatrix, num.UDiv))
	d.Define(SDiv, intArithmetic("spirv.SDiv", 135, 0, intsOrMatrix, num.SDiv))
	d.Define(FDiv, floatArithmetic("spirv.FDiv", 136, 0, floatsOrMatrix, interp.FloatBinary(num.FDiv)))
	d.Define(UMod, intArithmetic("spirv.UMod", 137, Unsigned, ints, num.URem))
	d.Define(SRem, intArithmetic("spirv.SRem", 138, 0, ints, num.SRem))
	d.Define(SMod, intArithmetic("spirv.SMod", 139, 0, ints, num.SMod))
	d.Define(FRem, floatArithmetic("spirv.FRem", 140, 0, floats, interp.FloatBinary(num.FRem)))
	d.Define(FMod, floatArithmetic("spirv.FMod", 141, 0, floats, onFloats(floorRemainder)))

	d.Define(IAddCarry, wideArithmetic("spirv.IAddCarry", 149, commutes, func(x, y num.Int) num.Int { return widen(x, false).Add(widen(y, false)) }))
	d.Define(ISubBorrow, wideArithmetic("spirv.ISubBorrow", 150, 0, subtractWithBorrow))
	d.Define(UMulExtended, wideArithmetic("spirv.UMulExtended", 151, commutes, func(x, y num.Int) num.Int { return widen(x, false).Mul(widen(y, false)) }))
	d.Define(SMulExtended, wideArithmetic("spirv.SMulExtended", 152, commutes, func(x, y num.Int) num.Int { return widen(x, true).Mul(widen(y, true)) }))
}

func arithmeticOps() []*ir.OpDef {
	for _, def := range [...]*ir.OpDef{UDiv, UMod} {
		arith.UnsignedDivision(def)
	}
	for _, def := range [...]*ir.OpDef{SDiv, SRem, SMod} {
		arith.SignedDivision(def)
	}
	shortVectors := vectorsOfLength(oneIEEE, "2/3/4", 2, 3, 4)
	return []*ir.OpDef{
		core("spirv.VectorTimesScalar", 142, 0, &ir.OpDef{
			Operands: []ir.Slot{ir.One("vector", shortVectors), ir.One("scalar", oneIEEE)},
			Results:  ir.Slots(shortVectors, "result"),
			Traits:   ir.Pure,
			Format:   "operands attr-dict `:` `(` type(operands) `)` `->` type($result)",
			Verify:   verifyVectorTimesScalar,
			Eval:     onVectors(scaled),
		}),
		core("spirv.Dot", 148, 0, &ir.OpDef{
			Operands: ir.Slots(vectors(oneFloat), "vector1", "vector2"),
			Results:  ir.Slots(oneFloat, "result"),
			Traits:   ir.Pure,
			Rules:    []ir.TypeRule{ir.AllMatch("vector1", "vector2"), sameElemTypes("vector1, result", 0)},
			Format:   "operands attr-dict `:` type($vector1) `->` type($result)",
			Eval:     onVectors(func(in [][]num.Float) []num.Float { return []num.Float{dot(in[0], in[1])} }),
			Impls: []any{neededBy(func(op *ir.Op) string {
				if op.Type() == ir.Type(ir.BF16) {
					return "SPV_KHR_bfloat16 BFloat16DotProductKHR"
				}
				return ""
			})},
		}),
	}
}

// sameElemTypes is the rule that some operands have the element type of the result.
func sameElemTypes(names string, operands ...int) ir.TypeRule {
	return ir.Holds("all of {"+names+"} have same element type", func(op *ir.Op) bool {
		for _, i := range operands {
			if ir.ElemOrSelf(op.Operand(i).Type()) != ir.ElemOrSelf(op.Type()) {
				return false
			}
		}
		return true
	})
}

const typeOfResult = "operands attr-dict `:` type($result)"

var allThreeMatch = []ir.TypeRule{ir.AllMatch("operand1", "operand2", "result")}

func negation(name string, opcode uint32, marks Mark, t *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: ir.Slots(t, "operand"), Results: ir.Slots(t, "result"), Traits: ir.Pure,
		Rules: []ir.TypeRule{ir.AllMatch("operand", "result")}, Format: typeOfResult, Eval: eval,
	})
}

func arithmetic(name string, opcode uint32, marks Mark, t *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: ir.Slots(t, "operand1", "operand2"), Results: ir.Slots(t, "result"), Traits: ir.Pure,
		Rules: allThreeMatch, Format: typeOfResult, Eval: eval,
	})
}

func intArithmetic(name string, opcode uint32, marks Mark, t *ir.Constraint, k *num.IntBinary) *ir.OpDef {
	return arithmetic(name, opcode, marks|inSpecConstant, t, interp.IntBinary(k))
}

// floatArithmetic is never folded, since how a device rounds is not known.
func floatArithmetic(name string, opcode uint32, marks Mark, t *ir.Constraint, eval interp.Elementwise) *ir.OpDef {
	return arithmetic(name, opcode, marks, t, eval.Unfolded())
}

// floorRemainder is the remainder that has the sign of the divisor.
func floorRemainder(in []num.Float) num.Float {
	r := num.FRem.Eval(in[0], in[1])
	if !r.IsZero() && r.IsNegative() != in[1].IsNegative() {
		return num.FAdd.Eval(r, in[1])
	}
	return r
}

func verifyVectorTimesScalar(op *ir.Op) error {
	if op.Operand(0).Type() != op.Type() {
		return op.Errorf("vector operand and result type mismatch")
	}
	if op.Operand(1).Type() != ir.ElemOrSelf(op.Type()) {
		return op.Errorf("scalar operand and result element type match")
	}
	return nil
}

// wideKernel gives a result of twice the operands' width. It is such an operation's interface too.
type wideKernel func(x, y num.Int) num.Int

func widen(x num.Int, signed bool) num.Int { return x.Resize(2*x.Width(), signed) }

func subtractWithBorrow(x, y num.Int) num.Int {
	return widen(num.Bool(x.Cmp(y, false) < 0).Resize(x.Width(), false), false).Shl(x.Width()).Or(widen(x.Sub(y), false))
}

func wideArithmetic(name string, opcode uint32, marks Mark, k wideKernel) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: ir.Slots(ints, "operand1", "operand2"),
		Results:  ir.Slots(anyStruct, "result"),
		Traits:   ir.Pure,
		Syntax:   wideSyntax,
		Verify:   verifyWide,
		Impls:    []any{k},
		Eval: interp.Do(func(x interp.Step) {
			t := x.Op.Operand(0).Type()
			width := x.Width(t)
			half := func(low int) interp.Value {
				return mapLanes(x, t, func(in []interp.Value) interp.Value {
					return interp.FromBits(k(in[0].Int(width), in[1].Int(width)).Extract(low, width))
				})
			}
			x.Out(0, interp.Fields(half(0), half(width)))
		}),
	})
}

// NewWide builds IAddCarry or one of its kin.
func NewWide(b *ir.Builder, def *ir.OpDef, x, y *ir.Value) *ir.Value {
	return b.NewAs(def, Struct(x.Type(), x.Type()), x, y)
}

var wideSyntax = &syntax.Hooks{
	Parse: func(p *syntax.OpParser) {
		p.AttrDict()
		refs := p.Operands(syntax.Bare)
		p.Expect(":")
		pos, t := p.Pos(), p.Type()
		if !ir.Is[*StructType](t) || NumElements(t) != 2 {
			p.Fail(pos, "expected spirv.struct type with two members")
		}
		values := p.ResolveAll(refs, []ir.Type{ElemType(t, 0), ElemType(t, 0)}, pos)
		p.AddValues("operand1", values[0])
		p.AddValues("operand2", values[1])
		p.AddTypes("result", t)
	},
	Print: func(p *syntax.Printer, op *ir.Op) {
		p.Byte(' ')
		p.AttrDict(op)
		p.Print(op.Operands(), " : ", op.Type())
	},
}

func verifyWide(op *ir.Op) error {
	if NumElements(op.Type()) != 2 {
		return op.Errorf("expected result struct type containing two members")
	}
	if t := op.Operand(0).Type(); op.Operand(1).Type() != t || ElemType(op.Type(), 0) != t || ElemType(op.Type(), 1) != t {
		return op.Errorf("expected all operand types and struct member types are the same")
	}
	return nil
}
