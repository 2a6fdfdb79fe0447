package arith

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The predicates of CmpI and CmpF. Their values are those of num.IntPredicate and num.FloatPredicate.
var (
	IntPredicates = &ir.Enum{
		Summary: "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9",
		Cases:   ir.Numbered("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
	}
	floatPredicates = &ir.Enum{
		Summary: zeroToFifteen,
		Cases: ir.Numbered("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
			"ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
	}
)

const zeroToFifteen = "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"

// CmpI compares integers.
var CmpI = &ir.OpDef{
	Name:     "arith.cmpi",
	Operands: intOperands,
	Results:  boolResult,
	Attrs:    []ir.AttrSlot{ir.Required("predicate", IntPredicates.Kind())},
	Traits:   pureElementwise | ir.SameOperandTypes,
	Rules:    boolOfLHS,
	Format:   "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
	Eval:     interp.IntCompare(IntPredicateOf),
}

// CmpF compares floats.
var CmpF = &ir.OpDef{
	Name:     "arith.cmpf",
	Operands: floatOperands,
	Results:  boolResult,
	Attrs:    []ir.AttrSlot{ir.Required("predicate", floatPredicates.Kind()), FastMathSlot},
	Traits:   pureElementwise | ir.SameOperandTypes,
	Rules:    boolOfLHS,
	Format:   "$predicate `,` $lhs `,` $rhs " + FastMathFormat + "attr-dict `:` type($lhs)",
	Eval: interp.FloatCompare(FloatPredicateOf).FoldIf(func(s interp.Site, _, _ []num.Int) bool {
		return ir.IsInt(s.Type()) // MLIR folds only scalars
	}),
}

var (
	boolResult = []ir.Slot{ir.One("result", ir.BoolLike)}
	boolOfLHS  = []ir.TypeRule{
		ir.Derived("result type has i1 element type and same shape as operands", "lhs", "result", ir.I1SameShape),
	}
)

// IntPredicateOf returns the predicate of a CmpI.
func IntPredicateOf(op *ir.Op) num.IntPredicate { return num.IntPredicate(op.Int("predicate")) }

// FloatPredicateOf returns the predicate of a CmpF.
func FloatPredicateOf(op *ir.Op) num.FloatPredicate { return num.FloatPredicate(op.Int("predicate")) }

// NewCmpI builds a comparison of integers. It panics for floats.
func NewCmpI(b *ir.Builder, p num.IntPredicate, x, y *ir.Value) *ir.Value {
	return b.CreateChecked(CmpI, CompareSpec(p, x, y)).Result(0)
}

// NewCmpF builds a comparison of floats. It panics for integers.
func NewCmpF(b *ir.Builder, p num.FloatPredicate, x, y *ir.Value) *ir.Value {
	return b.CreateChecked(CmpF, CompareSpec(p, x, y)).Result(0)
}

// CompareSpec returns the content of a CmpI or a CmpF, as rewrite.CreateOrFold takes it.
func CompareSpec[P num.IntPredicate | num.FloatPredicate](p P, x, y *ir.Value) ir.Spec {
	return ir.Spec{Operands: []*ir.Value{x, y}, Attrs: []ir.NamedAttr{ir.Named("predicate", ir.IntOf(ir.I64, int64(p)))}}
}

// Select chooses between two values, as wholes or element by element.
var Select = &ir.OpDef{
	Name:     "arith.select",
	Operands: []ir.Slot{ir.One("condition", ir.BoolLike), ir.One("true_value", ir.AnyType), ir.One("false_value", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   pureElementwise,
	Rules: []ir.TypeRule{
		ir.AllMatch("true_value", "false_value", "result"),
		ir.Holds("condition is signless i1 or has matching shape", func(op *ir.Op) bool {
			condition := op.Operand(0).Type()
			return condition == ir.Type(ir.I1) ||
				ir.Is[ir.Shaped](op.Type()) && slices.Equal(ir.ShapeOf(condition), ir.ShapeOf(op.Type()))
		}),
	},
	Syntax: &syntax.Hooks{Parse: parseSelect, Print: printSelect},
	Verify: verifySelect,
	Eval:   interp.Select,
	Impls:  []any{&convert.Opaque{}},
}

func parseSelect(p *syntax.OpParser) {
	pos := p.Pos()
	refs := p.Operands(syntax.Bare)
	if len(refs) != 3 {
		p.Fail(pos, "expected 3 operands")
	}
	p.AttrDict()
	p.Expect(":")
	condition, result := ir.Type(ir.I1), p.Type()
	if p.Accept(",") {
		condition, result = result, p.Type()
	}
	p.AddValues("condition", p.Resolve(refs[0], condition))
	p.AddValues("true_value", p.Resolve(refs[1], result))
	p.AddValues("false_value", p.Resolve(refs[2], result))
	p.AddTypes("result", result)
}

func printSelect(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operand(0), ", ", op.Operand(1), ", ", op.Operand(2))
	p.AttrDict(op)
	p.Str(" : ")
	if condition := op.Operand(0).Type(); ir.Is[ir.Shaped](condition) {
		p.Print(condition, ", ")
	}
	p.Print(op.Type())
}

func verifySelect(op *ir.Op) error {
	condition, result := op.Operand(0).Type(), op.Type()
	if condition != ir.Type(ir.I1) && condition != ir.I1SameShape(result) {
		return op.Errorf("expected condition type to have the same shape as the result type, expected '%v', but got '%v'",
			ir.I1SameShape(result), condition)
	}
	return nil
}
