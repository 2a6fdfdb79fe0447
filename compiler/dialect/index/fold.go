package index

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachFolds(d *ir.Dialect) {
	Add.Fold, Sub.Fold, Mul.Fold, Cmp.Fold = foldOffset, foldOffset, foldMul, foldCmp
	for _, def := range []*ir.OpDef{Add, Mul, MaxS, MaxU, MinS, MinU, And, Or, XOr} {
		rewrite.Canonical(d, def, "IndexJoinConstants", joinConstants)
	}
	rewrite.Canonical(d, Cmp, "IndexCompareDifference", compareDifference)
}

// x + 0 => x, and x - 0 => x
func foldOffset(op *ir.Op, known []ir.Attr) ir.Mixed {
	if !ir.Is[*ir.IntAttr](known[0]) && arith.IsInt(known[1], num.Int.IsZero) {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// x * 1 => x, and x * 0 => 0
func foldMul(op *ir.Op, known []ir.Attr) ir.Mixed {
	switch {
	case ir.Is[*ir.IntAttr](known[0]):
	case arith.IsInt(known[1], num.Int.IsOne):
		return op.Operand(0).Mixed()
	case arith.IsInt(known[1], num.Int.IsZero):
		return ir.Known(known[1])
	}
	return ir.Mixed{}
}

// x == x => true, and max(x, 4) > 3 => true
func foldCmp(op *ir.Op, known []ir.Attr) ir.Mixed {
	p, extremum := PredicateOf(op), op.Operand(0).Op()
	if op.Operand(0) == op.Operand(1) {
		return ir.Known(ir.Bool(p.Holds(num.Equal)))
	}
	if !extremum.Is(MaxS) && !extremum.Is(MaxU) && !extremum.Is(MinS) && !extremum.Is(MinU) {
		return ir.Mixed{}
	}
	limit, limited := arith.SplatInt(extremum.Operand(1).Constant())
	other, constant := arith.SplatInt(known[1])
	if !limited || !constant {
		return ir.Mixed{}
	}
	var orders num.Order
	for _, signed := range [...]bool{false, true} {
		if p <= num.NE || p.IsSigned() == signed { // MLIR decides an equality only if both readings do
			orders |= possibleOrders(extremum.Def, limit, other, signed) |
				possibleOrders(extremum.Def, narrow(limit), narrow(other), signed)
		}
	}
	var outcomes [2]bool
	for _, order := range [...]num.Order{num.Less, num.Equal, num.Greater} {
		if orders&order != 0 {
			outcomes[num.Bool(p.Holds(order)).Uint64()] = true
		}
	}
	if outcomes[0] == outcomes[1] {
		return ir.Mixed{}
	}
	return ir.Known(ir.Bool(outcomes[1]))
}

// possibleOrders returns how extremum(x, limit) may compare with other, as signed numbers or not.
func possibleOrders(extremum *ir.OpDef, limit, other num.Int, signed bool) (orders num.Order) {
	ownSigned := extremum == MaxS || extremum == MinS
	low, high := fullRange(limit.Width(), ownSigned)
	if extremum == MaxS || extremum == MaxU {
		low = limit
	} else {
		high = limit
	}
	if low.Cmp(high, signed) > 0 { // read in the other way, the range wraps round
		low, high = fullRange(limit.Width(), signed)
	}
	if low.Cmp(other, signed) < 0 {
		orders |= num.Less
	}
	if high.Cmp(other, signed) > 0 {
		orders |= num.Greater
	}
	if low.Cmp(other, signed) <= 0 && high.Cmp(other, signed) >= 0 {
		orders |= num.Equal
	}
	return orders
}

func fullRange(width int, signed bool) (low, high num.Int) {
	if signed {
		return num.MinSigned(width), num.MaxSigned(width)
	}
	return num.Zero(width), num.AllOnes(width)
}

// (x op a) op b => x op (a op b)
func joinConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(op.Def)
	if inner == nil || inner == op || op.Operand(1).Constant() == nil {
		return false
	}
	joined := op.Def.Eval.Constants(op, []ir.Attr{op.Operand(1).Constant(), inner.Operand(1).Constant()})
	if joined == nil {
		return false
	}
	constant := rewrite.Materialize(r.Builder, op.Def, ir.Known(joined[0]), ir.Index)
	r.Replace(op, r.New(op.Def, inner.Operand(0), constant))
	return true
}

// x - y == 0 => x == y, and so for !=. No ordering survives a difference that wraps.
func compareDifference(op *ir.Op, r *rewrite.Rewriter) bool {
	for i := range 2 {
		sub := op.Operand(i).DefinedBy(Sub)
		if sub != nil && PredicateOf(op) <= num.NE && arith.IsInt(op.Operand(1-i).Constant(), num.Int.IsZero) {
			r.ReplaceOp(op, r.Create(Cmp, ir.Spec{
				Operands: []*ir.Value{sub.Operand(i), sub.Operand(1 - i)},
				Attrs:    []ir.NamedAttr{ir.Named("pred", op.Attr("pred"))},
			}))
			return true
		}
	}
	return false
}
