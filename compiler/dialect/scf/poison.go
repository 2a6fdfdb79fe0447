package scf

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// definedWith reports whether v is known not to be poison unless a condition is poison too. Like MLIR,
// it trusts the callers of a public function.
func definedWith(v, condition *ir.Value) bool {
	if analysis.Prove(v, neverPoison) { // which spares a look at a long chain of conditions
		return true
	}
	defined := map[*ir.Value]bool{} // what would make the condition poison
	analysis.Prove(condition, func(v *ir.Value) ([]*ir.Value, bool) {
		defined[v] = true
		if op := v.Op(); isArithmetic(op) && !op.Is(arith.Select) {
			return op.Operands(), true
		}
		return nil, true
	})
	// A value is known to be defined only in the round of a loop that tests the condition, so the
	// proof may use that only until it first goes back along an edge.
	var passed []*ir.Value
	ok := analysis.Prove(v, func(v *ir.Value) ([]*ir.Value, bool) {
		if defined[v] {
			return nil, true
		} else if op := v.Op(); isArithmetic(op) {
			return op.Operands(), !makesPoison(op)
		}
		passed = append(passed, v)
		return nil, true
	})
	for _, v := range passed {
		ok = ok && analysis.Prove(v, neverPoison)
	}
	return ok
}

// neverPoison is the rule for a value that is defined in every round of every loop.
func neverPoison(v *ir.Value) ([]*ir.Value, bool) {
	if incoming, ok := analysis.Incoming(v); ok {
		return incoming, true
	}
	switch op, parent := v.Op(), v.Block().Parent(); {
	case isArithmetic(op):
		return op.Operands(), !makesPoison(op)
	case op != nil:
		return nil, ir.As[*shaped.DimLike](op) != nil
	default: // a counter, or a function's argument
		return nil, v.Block().IsEntry() && (parent.Has(ir.Loop) || parent.IsFunction() && parent.Visibility() == "public")
	}
}

func isArithmetic(op *ir.Op) bool {
	return op != nil && (op.DialectName() == "arith" || op.DialectName() == "index")
}

// makesPoison reports whether an operation of arith or index may give poison though no operand is.
func makesPoison(op *ir.Op) bool {
	for _, flags := range [...]ir.Attr{op.FindAttr(arith.OverflowAttr), op.FindAttr(arith.FastMathAttr), op.FindAttr(arith.ExactAttr)} {
		if flags != nil && flags != arith.Overflow.Zero() && flags != arith.FastMath.Zero() {
			return true
		}
	}
	_, name, _ := strings.Cut(op.Name(), ".")
	if strings.HasPrefix(name, "sh") {
		amount, ok := op.Operand(1).ConstInt()
		return !ok || amount < 0 || amount >= 32 && ir.IsIndex(op.Type()) || amount >= int64(ir.BitWidth(op.Type()))
	}
	return op.Is(arith.FPToSI) || op.Is(arith.FPToUI)
}
