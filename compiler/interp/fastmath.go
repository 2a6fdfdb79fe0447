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
	isExcluded := func(x num.Float) bool { return noNaNs && x.IsNaN() || noInfs && x.IsInf() }
	excluded := func(types []ir.Type, values []num.Int) bool {
		for i, t := range types {
			if format := formatOrNone(t); format != 0 && isExcluded(num.FromBits(format, values[i])) {
				return true
			}
		}
		return false
	}
	operands, results := op.OperandTypes(), op.ResultTypes()
	checked := Kernel{form: k.form, Eval: func(in, out []num.Int) num.Fault {
		fault := k.Eval(in, out)
		if fault == num.OK && (excluded(operands, in) || excluded(results, out)) {
			return num.OutOfRange
		}
		return fault
	}}
	checked.form.finite = true
	if k.Word == nil {
		return checked
	}
	var formats [4]num.Format // of the operands, and last of the result; 0 for an integer
	for i, t := range operands {
		formats[i] = formatOrNone(t)
	}
	formats[3] = formatOrNone(results[0])
	checked.Word = func(x, y, z uint64) (uint64, num.Fault) {
		r, fault := k.Word(x, y, z)
		for i, word := range [...]uint64{x, y, z, r} {
			if fault == num.OK && formats[i] != 0 && isExcluded(num.FromWord(formats[i], word)) {
				fault = num.OutOfRange
			}
		}
		return r, fault
	}
	return checked
}

func formatOrNone(t ir.Type) num.Format {
	if !ir.IsFloat(ir.ElemOrSelf(t)) {
		return 0
	}
	return ir.FloatFormat(t)
}
