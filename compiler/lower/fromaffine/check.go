package fromaffine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// check returns the diagnostic for a valid affine operation that has no lowering.
func check(op *ir.Op) error {
	for _, attr := range op.Attrs() {
		if set, ok := attr.Value.(*affinemap.IntegerSet); ok && op.Is(affine.If) {
			attr.Value = set.AsMap()
		}
		declared := op.Def.AttrIndex(attr.Name) >= 0 || len(op.Def.Attrs) == 0
		if m, ok := attr.Value.(*affinemap.Map); ok && declared {
			if err := checkDivisors(op, m); err != nil {
				return err
			}
		}
	}
	switch op.Def {
	case affine.For, affine.Parallel:
		return checkLoop(op)
	case affine.DMAStart, affine.DMAWait:
		elements, _ := affine.DMAOperands(op)
		for _, e := range elements {
			if e.Map.Results.Len() != ir.Rank(e.MemRef.Type()) {
				return op.Errorf("affine map num results must equal memref rank")
			}
		}
	}
	return nil
}

func checkDivisors(op *ir.Op, m *affinemap.Map) (err error) {
	for _, result := range m.Results.All() {
		result.Walk(func(e *affinemap.Expr) {
			switch {
			case err != nil || !e.IsDivision() || !e.RHS.IsConst() || e.RHS.Value > 0:
			case e.Kind == affinemap.KindMod:
				err = op.PlainErrorf("modulo by non-positive value is not supported")
			default:
				err = op.PlainErrorf("division by non-positive value is not supported")
			}
		})
	}
	return err
}

func checkLoop(op *ir.Op) error {
	for _, each := range affine.RangesOf(op) {
		if each.Step <= 0 {
			return op.Errorf("cannot be lowered: its step, %d, is not positive", each.Step)
		}
	}
	if op.Is(affine.For) {
		return nil
	}
	for i, kind := range affine.ReductionsOf(op) {
		if kind == arith.RMWAssign {
			return op.Errorf(`cannot be lowered: an "assign" reduction has no identity value`)
		}
		if t := op.Result(i).Type(); ir.IsInt(t) && !ir.IsSignlessInt(t) {
			return op.Errorf("cannot be lowered: the arith dialect has no operations on '%v'", t)
		}
	}
	return nil
}
