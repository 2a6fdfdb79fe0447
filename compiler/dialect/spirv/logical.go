package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Tests, comparisons and operations on booleans.
var (
	IsNan    = floatTest("IsNan", 156, num.Float.IsNaN)
	IsInf    = floatTest("IsInf", 157, num.Float.IsInf)
	IsFinite = floatTest("IsFinite", 158, num.Float.IsFinite)

	Ordered   = needing("Kernel", floatComparison("Ordered", 162, commutes, num.FORD))
	Unordered = needing("Kernel", floatComparison("Unordered", 163, commutes, num.FUNO))

	LogicalEqual    = connective("LogicalEqual", 164, compareInts(num.EQ))
	LogicalNotEqual = connective("LogicalNotEqual", 165, compareInts(num.NE))
	LogicalOr       = connective("LogicalOr", 166, interp.IntBinary(num.Or).Unfolded())
	LogicalAnd      = connective("LogicalAnd", 167, interp.IntBinary(num.And).Unfolded())
	LogicalNot      = test("LogicalNot", 168, InSpecConstant, bools, interp.IntUnary(num.Not))

	IEqual            = intComparison("IEqual", 170, commutes, num.EQ)
	INotEqual         = intComparison("INotEqual", 171, commutes, num.NE)
	UGreaterThan      = intComparison("UGreaterThan", 172, Unsigned, num.UGT)
	SGreaterThan      = intComparison("SGreaterThan", 173, Signed, num.SGT)
	UGreaterThanEqual = intComparison("UGreaterThanEqual", 174, Unsigned, num.UGE)
	SGreaterThanEqual = intComparison("SGreaterThanEqual", 175, Signed, num.SGE)
	ULessThan         = intComparison("ULessThan", 176, Unsigned, num.ULT)
	SLessThan         = intComparison("SLessThan", 177, Signed, num.SLT)
	ULessThanEqual    = intComparison("ULessThanEqual", 178, Unsigned, num.ULE)
	SLessThanEqual    = intComparison("SLessThanEqual", 179, Signed, num.SLE)

	FOrdEqual              = floatComparison("FOrdEqual", 180, commutes, num.FOEQ)
	FUnordEqual            = floatComparison("FUnordEqual", 181, commutes, num.FUEQ)
	FOrdNotEqual           = floatComparison("FOrdNotEqual", 182, commutes, num.FONE)
	FUnordNotEqual         = floatComparison("FUnordNotEqual", 183, commutes, num.FUNE)
	FOrdLessThan           = floatComparison("FOrdLessThan", 184, 0, num.FOLT)
	FUnordLessThan         = floatComparison("FUnordLessThan", 185, 0, num.FULT)
	FOrdGreaterThan        = floatComparison("FOrdGreaterThan", 186, 0, num.FOGT)
	FUnordGreaterThan      = floatComparison("FUnordGreaterThan", 187, 0, num.FUGT)
	FOrdLessThanEqual      = floatComparison("FOrdLessThanEqual", 188, 0, num.FOLE)
	FUnordLessThanEqual    = floatComparison("FUnordLessThanEqual", 189, 0, num.FULE)
	FOrdGreaterThanEqual   = floatComparison("FOrdGreaterThanEqual", 190, 0, num.FOGE)
	FUnordGreaterThanEqual = floatComparison("FUnordGreaterThanEqual", 191, 0, num.FUGE)
)

// Select chooses between two values, for vectors in each lane.
var Select = core("Select", 169, InSpecConstant, &ir.OpDef{
	Operands: append(ir.Slots(bools, "condition"), ir.Slots(anyPrimitive, "true_value", "false_value")...),
	Results:  ir.Slots(anyPrimitive, "result"),
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("true_value", "false_value", "result")},
	Format:   "operands attr-dict `:` type($condition) `,` type($result)",
	Verify:   verifySelect,
	Eval:     interp.Select,
})

func logicalOps() []*ir.OpDef {
	return []*ir.OpDef{
		IsNan, IsInf, IsFinite, Ordered, Unordered, LogicalEqual, LogicalNotEqual, LogicalOr, LogicalAnd, LogicalNot,
		Select, IEqual, INotEqual, UGreaterThan, SGreaterThan, UGreaterThanEqual, SGreaterThanEqual, ULessThan,
		SLessThan, ULessThanEqual, SLessThanEqual, FOrdEqual, FUnordEqual, FOrdNotEqual, FUnordNotEqual, FOrdLessThan,
		FUnordLessThan, FOrdGreaterThan, FUnordGreaterThan, FOrdLessThanEqual, FUnordLessThanEqual,
		FOrdGreaterThanEqual, FUnordGreaterThanEqual,
	}
}

const (
	boolResult    = "type of result to correspond to the `i1` equivalent of the operand"
	typeOfOperand = "$operand `:` type($operand) attr-dict"
)

var (
	boolResults     = ir.Slots(bools, "result")
	comparisonRules = []ir.TypeRule{ir.Derived(boolResult, "operand1", "result", ir.I1SameShape)}
)

func test(name string, opcode uint32, marks Mark, t *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: ir.Slots(t, "operand"), Results: boolResults, Traits: ir.Pure | ir.SameShapes,
		Rules:  []ir.TypeRule{ir.Derived(boolResult, "operand", "result", ir.I1SameShape)},
		Format: typeOfOperand, Eval: eval,
	})
}

func floatTest(name string, opcode uint32, holds func(num.Float) bool) *ir.OpDef {
	return test(name, opcode, 0, floats, onBits(func(s interp.Site, in []num.Int) num.Int {
		return num.Bool(holds(num.FromBits(s.InFormat(0), in[0])))
	}))
}

func comparison(name string, opcode uint32, marks Mark, t *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: ir.Slots(t, "operand1", "operand2"), Results: boolResults,
		Traits: ir.Pure | ir.SameOperandTypes | ir.SameShapes, Rules: comparisonRules,
		Format: "$operand1 `,` $operand2 `:` type($operand1) attr-dict", Eval: eval,
	})
}

func connective(name string, opcode uint32, eval ir.Meaning) *ir.OpDef {
	return comparison(name, opcode, commutes|InSpecConstant, bools, eval)
}

func compareInts(p num.IntPredicate) ir.Meaning {
	return interp.IntCompare(func(*ir.Op) num.IntPredicate { return p })
}

func intComparison(name string, opcode uint32, marks Mark, p num.IntPredicate) *ir.OpDef {
	return comparison(name, opcode, marks|InSpecConstant, ints, compareInts(p))
}

func floatComparison(name string, opcode uint32, marks Mark, p num.FloatPredicate) *ir.OpDef {
	return comparison(name, opcode, marks, floats, interp.FloatCompare(func(*ir.Op) num.FloatPredicate { return p }).Unfolded())
}

func verifySelect(op *ir.Op) error {
	switch condition := op.Operand(0).Type(); {
	case !ir.IsVector(condition):
	case !ir.IsVector(op.Type()):
		return op.Errorf("result expected to be of vector type when condition is of vector type")
	case NumElements(condition) != NumElements(op.Type()):
		return op.Errorf("result should have the same number of elements as the condition when condition is of vector type")
	}
	return nil
}
