package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// enabled returns, as an i1, whether a lane is one that a predicated intrinsic works on. Its last two
// operands are a mask and the number of lanes that count.
func enabled(x interp.Step, lane int) interp.Value {
	last := x.Op.NumOperands() - 1
	length := x.Defined(last).Bits
	if length > uint64(runLanes(x, x.Op.Operand(last-1).Type())) {
		x.Undefined("the vector length %d is more than the number of lanes", length)
	}
	if uint64(lane) >= length {
		return interp.FromBool(false)
	}
	return x.In(last - 1).Elem(lane)
}

// predicatedReduction combines the enabled lanes of operand 1 in order, after operand 0.
func predicatedReduction(kind string) ir.Meaning {
	return only(func(op *ir.Op) bool {
		values := op.Operand(1).Type()
		return op.Operand(0).Type() == op.Type() && ir.ElemOrSelf(values) == op.Type() && SameLanes(values, op.Operand(2).Type())
	}, interp.Prepare(func(op *ir.Op) interp.Do {
		combine := combiner(kind, op.Type())
		return func(x interp.Step) {
			total := x.In(0)
			for lane := range runLanes(x, op.Operand(1).Type()) {
				if on := enabled(x, lane); on.Poison {
					total = poison
				} else if on.Bits != 0 {
					total = combine(total, x.In(1).Elem(lane))
				}
			}
			x.Out(0, total)
		}
	}))
}

// predicatedBinary combines two vectors in the enabled lanes. The others are poison.
func predicatedBinary(kind string) ir.Meaning {
	return interp.PerOp(func(op *ir.Op) ir.Meaning {
		t := op.Type()
		if op.Operand(0).Type() != t || op.Operand(1).Type() != t || !SameLanes(t, op.Operand(2).Type()) || !ir.IsIntOrFloat(ir.ElemOrSelf(t)) {
			return nil
		}
		combine := combiner(kind, ir.ElemOrSelf(t))
		return interp.Do(func(x interp.Step) {
			x.Out(0, compose(x.Machine, t, runLanes(x, t), func(lane int) interp.Value {
				if on := enabled(x, lane); on.Poison || on.Bits == 0 {
					return poison
				}
				return combine(x.In(0).Elem(lane), x.In(1).Elem(lane))
			}))
		})
	})
}
