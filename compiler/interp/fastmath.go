package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// promises reports whether an operation has a fast-math flag, which each dialect spells alike.
func promises(op *ir.Op, name string) bool {
	return slices.ContainsFunc(op.Props(), func(a ir.Attr) bool {
		flags, ok := a.(*ir.EnumAttr)
		if !ok {
			return false
		}
		flag, ok := flags.Enum.Value(name)
		return ok && flags.Value&flag != 0
	})
}

// withFastMath makes the kernel give poison for a NaN operand or result if the operation has nnan,
// and for an infinite one if it has ninf.
func (k Kernel) withFastMath(op *ir.Op) Kernel {
	noNaNs, noInfs := promises(op, "nnan"), promises(op, "ninf")
	if !noNaNs && !noInfs {
		return k
	}
	excluded := func(types []ir.Type, values []num.Int) bool {
		for i, t := range types {
			if ir.IsFloat(ir.ElemOrSelf(t)) {
				if x := num.FromBits(ir.FloatFormat(t), values[i]); noNaNs && x.IsNaN() || noInfs && x.IsInf() {
					return true
				}
			}
		}
		return false
	}
	operands, results := op.OperandTypes(), op.ResultTypes()
	return Kernel{Eval: func(in, out []num.Int) num.Fault {
		fault := k.Eval(in, out)
		if fault == num.OK && (excluded(operands, in) || excluded(results, out)) {
			return num.OutOfRange
		}
		return fault
	}}
}

// Approximate is the interface of an operation whose float results are defined only to within an
// error, so that a right lowering may round them differently.
type Approximate struct{}
