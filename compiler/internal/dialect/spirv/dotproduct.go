package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func dotProductOps() []*ir.OpDef {
	return []*ir.OpDef{
		dotProduct("spirv.SDot", 4450, Signed|commutes, false),
		dotProduct("spirv.UDot", 4451, Unsigned|commutes, false),
		dotProduct("spirv.SUDot", 4452, Signed|Unsigned, false),
		dotProduct("spirv.SDotAccSat", 4453, Signed, true),
		dotProduct("spirv.UDotAccSat", 4454, Unsigned, true),
		dotProduct("spirv.SUDotAccSat", 4455, Signed|Unsigned, true),
	}
}

// dotProduct is on vectors of integers, or on the four bytes of two words. One that accumulates
// adds its result to a third operand, and saturates.
func dotProduct(name string, opcode uint32, marks Mark, accumulates bool) *ir.OpDef {
	def := &ir.OpDef{
		Operands: ir.Slots(ints, "vector1", "vector2"),
		Results:  ir.Slots(oneInt, "result"),
		Attrs:    []ir.AttrSlot{ir.Optional("format", Enum("PackedVectorFormat").Kind())},
		Traits:   ir.Pure,
		Rules:    []ir.TypeRule{ir.AllMatch("vector1", "vector2")},
		Format:   "$vector1 `,` $vector2",
		Verify:   verifyDotProduct,
		Eval:     onScalars(sumOfProducts),
		Impls:    []any{neededBy(dotProductNeeds)},
	}
	if accumulates {
		def.Operands = append(def.Operands, ir.One("accumulator", oneInt))
		def.Rules = append(def.Rules, ir.AllMatch("accumulator", "result"))
		def.Format += " `,` $accumulator"
	}
	def.Format += " (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)"
	return needing("SPV_KHR_integer_dot_product DotProduct", core(name, opcode, marks, def))
}

func dotProductNeeds(op *ir.Op) string {
	switch t := op.Operand(0).Type(); {
	case !ir.IsVector(t):
		return "DotProductInput4x8BitPacked"
	case ir.BitWidth(ir.ElemOrSelf(t)) == 8:
		return "DotProductInput4x8Bit"
	}
	return "DotProductInputAll"
}

func verifyDotProduct(op *ir.Op) error {
	t, packed := op.Operand(0).Type(), op.Attr("format") != nil
	switch {
	case ir.IsVector(t) && packed:
		return op.Errorf("with invalid format attribute for vector operands of type '%v'", t)
	case !ir.IsVector(t) && !packed:
		return op.Errorf("requires Packed Vector Format attribute for integer vector operands")
	case packed && ir.BitWidth(t) != 32:
		return op.Errorf("with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide")
	case totalWidth(t) > totalWidth(op.Type()):
		return op.Errorf("result type has insufficient bit-width (%d bits) for the specified vector operand type (%d bits)",
			totalWidth(op.Type()), totalWidth(t))
	}
	return nil
}

func sumOfProducts(op *ir.Op, in [][]num.Int) []num.Int {
	marks, width := InstructionOf(op.Def).Marks, ir.BitWidth(op.Type())
	lane := func(operand, i int, signed bool) num.Int {
		if len(in[operand]) == 1 {
			return in[operand][0].Extract(8*i, 8).Resize(width, signed)
		}
		return in[operand][i].Resize(width, signed)
	}
	sum, lanes := num.Zero(width), len(in[0])
	if lanes == 1 {
		lanes = 4
	}
	for i := range lanes {
		sum = sum.Add(lane(0, i, marks&Signed != 0).Mul(lane(1, i, marks&Unsigned == 0)))
	}
	if len(in) > 2 && marks&Signed != 0 {
		sum, _ = num.SAddSat.Eval(sum, in[2][0], 0)
	} else if len(in) > 2 {
		sum, _ = num.UAddSat.Eval(sum, in[2][0], 0)
	}
	return []num.Int{sum}
}
