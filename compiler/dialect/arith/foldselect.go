package arith

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// A select folds if its condition is known, if either choice will do, or if it gives its condition.
func foldSelect(op *ir.Op, known []ir.Attr) ir.Mixed {
	condition, yes, no := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case yes == no, IsInt(known[0], num.Int.IsOne):
		return yes.Mixed()
	case IsInt(known[0], num.Int.IsZero), isPoison(known[1]):
		return no.Mixed()
	case isPoison(known[2]):
		return yes.Mixed()
	case op.Type() == ir.Type(ir.I1) && IsInt(known[1], num.Int.IsOne) && IsInt(known[2], num.Int.IsZero):
		return condition.Mixed()
	}
	if cmp := condition.DefinedBy(CmpI); otherOperand(cmp, yes) == no {
		switch IntPredicateOf(cmp) {
		case num.EQ:
			return no.Mixed()
		case num.NE:
			return yes.Mixed()
		}
	}
	return selectElements(op, known)
}

func selectElements(op *ir.Op, known []ir.Attr) ir.Mixed {
	var dense [3]*ir.DenseAttr
	for i, a := range known {
		if dense[i], _ = a.(*ir.DenseAttr); dense[i] == nil {
			return ir.Mixed{}
		}
	}
	elems := make([]ir.Attr, dense[0].Len())
	for i := range elems {
		elems[i] = dense[2-dense[0].IntAt(i).Uint64()].At(i)
	}
	chosen, err := ir.DenseOf(op.Type().(ir.Shaped), elems...)
	if err != nil {
		return ir.Mixed{}
	}
	return ir.Known(chosen)
}

// select(c, select(c, x, y), z) => select(c, x, z), where the inner one is operand i
func nestedSelect(i int) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		inner := op.Operand(i).DefinedBy(Select)
		if inner == nil || inner == op || inner.Operand(0) != op.Operand(0) {
			return false
		}
		operands := op.Operands()
		operands[i] = inner.Operand(i)
		fuseLocs(r, inner)
		r.Replace(op, r.New(Select, operands...))
		return true
	}
}

// select(!c, x, y) => select(c, y, x)
func selectOfNot(op *ir.Op, r *rewrite.Rewriter) bool {
	not := complement(op.Operand(0))
	if not == nil {
		return false
	}
	fuseLocs(r, not)
	r.Replace(op, r.New(Select, not.Operand(0), op.Operand(2), op.Operand(1)))
	return true
}

// choosesBit reports whether a select of scalar integers has 1 as operand i, and 0 as the other.
func choosesBit(op *ir.Op, i int) bool {
	return ir.IsInt(op.Type()) &&
		IsInt(op.Operand(i).Constant(), num.Int.IsOne) && IsInt(op.Operand(3-i).Constant(), num.Int.IsZero)
}

func newNot(r *rewrite.Rewriter, condition *ir.Value) *ir.Value {
	return r.New(XOrI, condition, NewBool(r.Builder, true))
}

// select(c, false, true) => !c
func selectToNot(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Type() != ir.Type(ir.I1) || !choosesBit(op, 2) {
		return false
	}
	r.Replace(op, newNot(r, op.Operand(0)))
	return true
}

// select(c, 1, 0) => ext(c), and select(c, 0, 1) => ext(!c)
func selectToExtension(op *ir.Op, r *rewrite.Rewriter) bool {
	bit := op.Operand(0)
	switch {
	case op.Type() == ir.Type(ir.I1):
		return false
	case choosesBit(op, 2):
		bit = newNot(r, bit)
	case !choosesBit(op, 1):
		return false
	}
	r.Replace(op, r.NewAs(ExtUI, op.Type(), bit))
	return true
}
