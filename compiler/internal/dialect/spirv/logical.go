package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Tests, comparisons and operations on booleans.
var (
	IsNan    = &ir.OpDef{Name: "spirv.IsNan"}
	IsInf    = &ir.OpDef{Name: "spirv.IsInf"}
	IsFinite = &ir.OpDef{Name: "spirv.IsFinite"}

	Ordered   = &ir.OpDef{Name: "spirv.Ordered"}
	Unordered = &ir.OpDef{Name: "spirv.Unordered"}

	LogicalEqual    = &ir.OpDef{Name: "spirv.LogicalEqual"}
	LogicalNotEqual = &ir.OpDef{Name: "spirv.LogicalNotEqual"}
	LogicalOr       = &ir.OpDef{Name: "spirv.LogicalOr"}
	LogicalAnd      = &ir.OpDef{Name: "spirv.LogicalAnd"}
	LogicalNot      = &ir.OpDef{Name: "spirv.LogicalNot"}

	IEqual            = &ir.OpDef{Name: "spirv.IEqual"}
	INotEqual         = &ir.OpDef{Name: "spirv.INotEqual"}
	UGreaterThan      = &ir.OpDef{Name: "spirv.UGreaterThan"}
	SGreaterThan      = &ir.OpDef{Name: "spirv.SGreaterThan"}
	UGreaterThanEqual = &ir.OpDef{Name: "spirv.UGreaterThanEqual"}
	SGreaterThanEqual = &ir.OpDef{Name: "spirv.SGreaterThanEqual"}
	ULessThan         = &ir.OpDef{Name: "spirv.ULessThan"}
	SLessThan         = &ir.OpDef{Name: "spirv.SLessThan"}
	ULessThanEqual    = &ir.OpDef{Name: "spirv.ULessThanEqual"}
	SLessThanEqual    = &ir.OpDef{Name: "spirv.SLessThanEqual"}

	FOrdEqual              = &ir.OpDef{Name: "spirv.FOrdEqual"}
	FUnordEqual            = &ir.OpDef{Name: "spirv.FUnordEqual"}
	FOrdNotEqual           = &ir.OpDef{Name: "spirv.FOrdNotEqual"}
	FUnordNotEqual         = &ir.OpDef{Name: "spirv.FUnordNotEqual"}
	FOrdLessThan           = &ir.OpDef{Name: "spirv.FOrdLessThan"}
	FUnordLessThan         = &ir.OpDef{Name: "spirv.FUnordLessThan"}
	FOrdGreaterThan        = &ir.OpDef{Name: "spirv.FOrdGreaterThan"}
	FUnordGreaterThan      = &ir.OpDef{Name: "spirv.FUnordGreaterThan"}
	FOrdLessThanEqual      = &ir.OpDef{Name: "spirv.FOrdLessThanEqual"}
	FUnordLessThanEqual    = &ir.OpDef{Name: "spirv.FUnordLessThanEqual"}
	FOrdGreaterThanEqual   = &ir.OpDef{Name: "spirv.FOrdGreaterThanEqual"}
	FUnordGreaterThanEqual = &ir.OpDef{Name: "spirv.FUnordGreaterThanEqual"}
)

func defineLogicalOps(d *ir.Dialect) {
	d.Define(IsNan, floatTest("spirv.IsNan", 156, num.Float.IsNaN))
	d.Define(IsInf, floatTest("spirv.IsInf", 157, num.Float.IsInf))
	d.Define(IsFinite, floatTest("spirv.IsFinite", 158, num.Float.IsFinite))
	d.Define(Ordered, needing("Kernel", floatComparison("spirv.Ordered", 162, commutes, num.FORD)))
	d.Define(Unordered, needing("Kernel", floatComparison("spirv.Unordered", 163, commutes, num.FUNO)))
	d.Define(LogicalEqual, connective("spirv.LogicalEqual", 164, compareInts(num.EQ)))
	d.Define(LogicalNotEqual, connective("spirv.LogicalNotEqual", 165, compareInts(num.NE)))
	d.Define(LogicalOr, connective("spirv.LogicalOr", 166, interp.IntBinary(num.Or).Unfolded()))
	d.Define(LogicalAnd, connective("spirv.LogicalAnd", 167, interp.IntBinary(num.And).Unfolded()))
	d.Define(LogicalNot, test("spirv.LogicalNot", 168, inSpecConstant, bools, interp.IntUnary(num.Not)))
	d.Define(IEqual, intComparison("spirv.IEqual", 170, commutes, num.EQ))
	d.Define(INotEqual, intComparison("spirv.INotEqual", 171, commutes, num.NE))
	d.Define(UGreaterThan, intComparison("spirv.UGreaterThan", 172, Unsigned, num.UGT))
	d.Define(SGreaterThan, intComparison("spirv.SGreaterThan", 173, Signed, num.SGT))
	d.Define(UGreaterThanEqual, intComparison("spirv.UGreaterThanEqual", 174, Unsigned, num.UGE))
	d.Define(SGreaterThanEqual, intComparison("spirv.SGreaterThanEqual", 175, Signed, num.SGE))
	d.Define(ULessThan, intComparison("spirv.ULessThan", 176, Unsigned, num.ULT))
	d.Define(SLessThan, intComparison("spirv.SLessThan", 177, Signed, num.SLT))
	d.Define(ULessThanEqual, intComparison("spirv.ULessThanEqual", 178, Unsigned, num.ULE))
	d.Define(SLessThanEqual, intComparison("spirv.SLessThanEqual", 179, Signed, num.SLE))
	d.Define(FOrdEqual, floatComparison("spirv.FOrdEqual", 180, commutes, num.FOEQ))
	d.Define(FUnordEqual, floatComparison("spirv.FUnordEqual", 181, commutes, num.FUEQ))
	d.Define(FOrdNotEqual, floatComparison("spirv.FOrdNotEqual", 182, commutes, num.FONE))
	d.Define(FUnordNotEqual, floatComparison("spirv.FUnordNotEqual", 183, commutes, num.FUNE))
	d.Define(FOrdLessThan, floatComparison("spirv.FOrdLessThan", 184, 0, num.FOLT))
	d.Define(FUnordLessThan, floatComparison("spirv.FUnordLessThan", 185, 0, num.FULT))
	d.Define(FOrdGreaterThan, floatComparison("spirv.FOrdGreaterThan", 186, 0, num.FOGT))
	d.Define(FUnordGreaterThan, floatComparison("spirv.FUnordGreaterThan", 187, 0, num.FUGT))
	d.Define(FOrdLessThanEqual, floatComparison("spirv.FOrdLessThanEqual", 188, 0, num.FOLE))
	d.Define(FUnordLessThanEqual, floatComparison("spirv.FUnordLessThanEqual", 189, 0, num.FULE))
	d.Define(FOrdGreaterThanEqual, floatComparison("spirv.FOrdGreaterThanEqual", 190, 0, num.FOGE))
	d.Define(FUnordGreaterThanEqual, floatComparison("spirv.FUnordGreaterThanEqual", 191, 0, num.FUGE))
}

// Select chooses between two values, for vectors in each lane.
var Select = &ir.OpDef{Name: "spirv.Select", Lazy: func(name string) *ir.OpDef {
	return core(name, 169, inSpecConstant, &ir.OpDef{
		Operands: append(ir.Slots(bools, "condition"), ir.Slots(anyPrimitive, "true_value", "false_value")...),
		Results:  ir.Slots(anyPrimitive, "result"),
		Traits:   ir.Pure,
		Rules:    []ir.TypeRule{ir.AllMatch("true_value", "false_value", "result")},
		Format:   "operands attr-dict `:` type($condition) `,` type($result)",
		Verify:   verifySelect,
		Eval:     interp.Select,
	})
}}

func logicalOps() []*ir.OpDef {
	return []*ir.OpDef{
		Select}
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
	return comparison(name, opcode, commutes|inSpecConstant, bools, eval)
}

func compareInts(p num.IntPredicate) ir.Meaning {
	return interp.IntCompare(func(*ir.Op) num.IntPredicate { return p })
}

func intComparison(name string, opcode uint32, marks Mark, p num.IntPredicate) *ir.OpDef {
	return comparison(name, opcode, marks|inSpecConstant, ints, compareInts(p))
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
