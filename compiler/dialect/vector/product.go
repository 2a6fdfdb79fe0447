package vector

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var floatVector = &ir.Constraint{Summary: "vector of floating-point values", Class: ir.VectorClass, Match: func(t ir.Type) bool {
	return ir.IsVector(t) && ir.IsFloat(ir.ElemOrSelf(t))
}}

// FMA multiplies and adds in each lane, and rounds once.
var FMA = &ir.OpDef{
	Name:     "vector.fma",
	Operands: []ir.Slot{ir.One("lhs", floatVector), ir.One("rhs", floatVector), ir.One("acc", floatVector)},
	Results:  []ir.Slot{ir.One("result", floatVector)},
	Traits:   ir.Pure | ir.Elementwise,
	Rules:    []ir.TypeRule{ir.AllMatch("lhs", "rhs", "acc", "result")},
	Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
	Eval:     interp.FloatTernary(num.FMA),
}

// OuterProduct multiplies each element of a vector by each of another, or by a scalar, and combines
// the products with any accumulator.
var OuterProduct = &ir.OpDef{
	Name:     "vector.outerproduct",
	Operands: []ir.Slot{ir.One("lhs", withDims), ir.One("rhs", ir.AnyType), ir.Maybe("acc", withDims)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Attrs:    []ir.AttrSlot{defaultedKind},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("lhs operand and result", 0), sameElem("rhs operand and result", 1)},
	Syntax:   &syntax.Hooks{Parse: parseOuterProduct, Print: printOuterProduct},
	Verify:   verifyOuterProduct,
	Eval:     interp.Combines(combineLanes, interp.Folded(runCombination)),
	Impls:    []any{&combines{describeOuterProduct}, acceptsLoopMask, &interp.Reader{}},
}

func parseOuterProduct(p *syntax.OpParser) {
	refs := p.Operands(syntax.Bare)
	p.AttrDict()
	lhs := p.ColonType()
	p.Expect(",")
	rhs := p.Type()
	if len(refs) < 2 {
		p.Fail(p.NamePos, "expected at least 2 operands")
	}
	if !hasDims(lhs) {
		p.Fail(p.NamePos, "expected vector type for operand #1")
	}
	dims := []Dim{DimOf(lhs, 0)}
	if hasDims(rhs) {
		dims = append(dims, DimOf(rhs, 0))
	}
	result := TypeOf(dims, ir.ElemOrSelf(lhs))
	p.AddValues("lhs", p.Resolve(refs[0], lhs))
	p.AddValues("rhs", p.Resolve(refs[1], rhs))
	if len(refs) > 2 {
		p.AddValues("acc", p.Resolve(refs[2], result))
	}
	p.AddTypes("result", result)
}

func printOuterProduct(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operands())
	if op.NumOperands() > 2 {
		p.AttrDict(op)
	}
	p.Print(" : ", op.Operand(0).Type(), ", ", op.Operand(1).Type())
}

func verifyOuterProduct(op *ir.Op) error {
	lhs, rhs, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Type()
	outer := ir.IsVector(rhs)
	switch {
	case rankOf(lhs) != 1:
		return op.Errorf("expected 1-d vector for operand #1")
	case !outer && rhs != ir.ElemOrSelf(result):
		return op.Errorf("expected a vector or a scalar for operand #2")
	case outer && rankOf(rhs) != 1:
		return op.Errorf("expected 1-d vector for operand #2")
	case outer && rankOf(result) != 2:
		return op.Errorf("expected 2-d vector result")
	case !outer && rankOf(result) != 1:
		return op.Errorf("expected 1-d vector result")
	case lastSize(lhs) != outerSize(result):
		return op.Errorf("expected #1 operand dim to match result dim #1")
	case outer && lastSize(rhs) != lastSize(result):
		return op.Errorf("expected #2 operand dim to match result dim #2")
	case outer && ir.IsScalable(lhs) && !ir.IsScalable(rhs):
		return op.Errorf("expected either both or only #2 operand dim to be scalable")
	case op.NumOperands() > 2 && op.Operand(2).Type() != result:
		return op.Errorf("expected operand #3 of same type as result type")
	case !kindOf(op).AppliesTo(ir.ElemOrSelf(result)):
		return op.Errorf("unsupported outerproduct type")
	}
	return nil
}

func describeOuterProduct(op *ir.Op) Combination {
	loops := FirstNumbers(rankOf(op.Type()))
	c := Combination{Kind: kindOf(op), Loops: DimsOf(op.Type()), Factors: [][]int{loops[:1], loops[1:]}, Result: loops, Acc: -1}
	if op.NumOperands() > 2 {
		c.Acc = 2
		c.Fused = c.Kind == Add && ir.IsFloat(ir.ElemOrSelf(op.Type()))
	}
	return c
}
