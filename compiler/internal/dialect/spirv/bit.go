package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Operations on the bits of integers.
var (
	ShiftRightLogical    = &ir.OpDef{Name: "spirv.ShiftRightLogical"}
	ShiftRightArithmetic = &ir.OpDef{Name: "spirv.ShiftRightArithmetic"}
	ShiftLeftLogical     = &ir.OpDef{Name: "spirv.ShiftLeftLogical"}
	BitwiseOr            = &ir.OpDef{Name: "spirv.BitwiseOr"}
	BitwiseXor           = &ir.OpDef{Name: "spirv.BitwiseXor"}
	BitwiseAnd           = &ir.OpDef{Name: "spirv.BitwiseAnd"}
	Not                  = &ir.OpDef{Name: "spirv.Not"}
	BitCount             = &ir.OpDef{Name: "spirv.BitCount"}
)

func defineBitOps(d *ir.Dialect) {
	d.Define(ShiftRightLogical, shift("spirv.ShiftRightLogical", 194, num.LShr))
	d.Define(ShiftRightArithmetic, shift("spirv.ShiftRightArithmetic", 195, num.AShr))
	d.Define(ShiftLeftLogical, shift("spirv.ShiftLeftLogical", 196, num.Shl))
	d.Define(BitwiseOr, bitwise("spirv.BitwiseOr", 197, num.Or))
	d.Define(BitwiseXor, bitwise("spirv.BitwiseXor", 198, num.Xor))
	d.Define(BitwiseAnd, bitwise("spirv.BitwiseAnd", 199, num.And))
	d.Define(Not, core("spirv.Not", 200, inSpecConstant, uniform(ints, interp.IntUnary(num.Not), "operand")))
	d.Define(BitCount, core("spirv.BitCount", 205, 0, uniform(ints, interp.IntUnary(num.PopCount).Unfolded(), "operand")))
}

func bitOps() []*ir.OpDef {
	return []*ir.OpDef{
		bitField("spirv.BitFieldInsert", 201, 0, insertField, "base", "insert"),
		bitField("spirv.BitFieldSExtract", 202, Signed, extractField(true), "base"),
		bitField("spirv.BitFieldUExtract", 203, Unsigned, extractField(false), "base"),
		needing(bitInstructions, core("spirv.BitReverse", 204, 0, uniform(ints, interp.IntUnary(num.BitReverse).Unfolded(), "operand"))),
	}
}

const bitInstructions = "BitInstructions|Shader"

// uniform starts the definition of a pure operation whose operands and result have one type.
func uniform(t *ir.Constraint, eval ir.Meaning, operands ...string) *ir.OpDef {
	def := &ir.OpDef{
		Operands: ir.Slots(t, operands...), Results: ir.Slots(t, "result"), Traits: ir.Pure | ir.SameTypes,
		Format: typeOfResult, Eval: eval,
	}
	if len(operands) == 1 {
		def.Format = typeOfOperand
	}
	return def
}

func bitwise(name string, opcode uint32, k *num.IntBinary) *ir.OpDef {
	return core(name, opcode, commutes|inSpecConstant, uniform(ints, interp.IntBinary(k), "operand1", "operand2"))
}

// shift takes an amount of any width.
func shift(name string, opcode uint32, k *num.IntBinary) *ir.OpDef {
	return core(name, opcode, inSpecConstant, &ir.OpDef{
		Operands: ir.Slots(ints, "operand1", "operand2"),
		Results:  ir.Slots(ints, "result"),
		Traits:   ir.Pure | ir.SameShapes,
		Rules:    []ir.TypeRule{ir.AllMatch("operand1", "result")},
		Format:   "operands attr-dict `:` type($operand1) `,` type($operand2)",
		Eval: interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
			kernel, width := interp.IntBinary(k).Kernel(s), s.InWidth(0)
			kernel.Eval = func(in, out []num.Int) (fault num.Fault) {
				out[0], fault = k.Eval(in[0], num.NewUint(width, min(in[1].Uint64(), uint64(width))), 0)
				return fault
			}
			return kernel
		}},
	})
}

// bitField is an operation on the count bits from offset. A field that does not fit gives poison.
func bitField(name string, opcode uint32, marks Mark, f func(in []num.Int, offset, count int) num.Int, values ...string) *ir.OpDef {
	return needing(bitInstructions, core(name, opcode, marks, &ir.OpDef{
		Operands: append(ir.Slots(ints, values...), ir.Slots(oneInt, "offset", "count")...),
		Results:  ir.Slots(ints, "result"),
		Traits:   ir.Pure,
		Rules:    []ir.TypeRule{ir.AllMatch(append(values, "result")...)},
		Format:   "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)",
		Eval: interp.Do(func(x interp.Step) {
			width, n := x.Width(x.Op.Type()), len(values)
			x.Out(0, mapLanes(x, x.Op.Type(), func(in []interp.Value) interp.Value {
				offset, count := in[n].Bits, in[n+1].Bits
				if offset > uint64(width) || count > uint64(width)-offset {
					return interp.Value{Poison: true}
				}
				return interp.FromBits(f([]num.Int{in[0].Int(width), in[n-1].Int(width)}, int(offset), int(count)))
			}))
		}),
	}))
}

func insertField(in []num.Int, offset, count int) num.Int {
	if count == 0 {
		return in[0]
	}
	mask := num.AllOnes(count).Resize(in[0].Width(), false).Shl(offset)
	return in[0].And(mask.Not()).Or(in[1].Shl(offset).And(mask))
}

func extractField(signed bool) func(in []num.Int, offset, count int) num.Int {
	return func(in []num.Int, offset, count int) num.Int {
		if count == 0 {
			return num.Zero(in[0].Width())
		}
		return in[0].Extract(offset, count).Resize(in[0].Width(), signed)
	}
}
