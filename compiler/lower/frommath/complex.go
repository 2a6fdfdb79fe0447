package frommath

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ComplexToLibm is --convert-complex-to-libm. It calls only the functions of doubles: the llvm dialect
// would pass two floats apart, where C on x86-64 packs them into one register. A power becomes its formula,
// since C leaves cpow's results at zero and infinity open.
var ComplexToLibm = &pass.Def{
	Name:    "convert-complex-to-libm",
	Title:   "ConvertComplexToLibm",
	Summary: "Replace the complex dialect's functions by calls to the C library",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) (err error) {
		var symbols ir.Symbols
		module.Walk(func(op *ir.Op) {
			if name := complexLibmName(op); name != "" && err == nil {
				err = callComplexLibm(op, name, &symbols)
			} else if op.Name() == "complex.pow" {
				op.ReplaceUses(cmplx.Expand(ir.Before(op), op, op.Operands(), cmplx.Improved))
				op.Erase()
			}
		})
		return err
	},
}

// complexLibmName returns the function of the C library that computes op, or "".
func complexLibmName(op *ir.Op) string {
	if op.Def.Dialect() != cmplx.Dialect || !cmplx.CanExpand(op) || ir.BitWidth(partOf(op.Operand(0).Type())) > 64 {
		return ""
	}
	switch name := strings.TrimPrefix(op.Name(), "complex."); name {
	case "abs", "cos", "log", "sin", "sqrt", "tan", "tanh":
		return "c" + name
	case "angle":
		return "carg"
	case "conj":
		return name
	}
	return ""
}

// partOf returns the type of a complex number's parts, or a float type itself.
func partOf(t ir.Type) ir.Type {
	if number, ok := t.(*ir.ComplexType); ok {
		return number.Elem
	}
	return t
}

func callComplexLibm(op *ir.Op, name string, symbols *ir.Symbols) error {
	wide := ir.Must(ir.Complex(ir.F64))
	var result ir.Type = ir.F64
	if ir.Is[*ir.ComplexType](op.Type()) {
		result = wide
	}
	function, err := declare(op, symbols, name, wide, result)
	if err != nil {
		return err
	}
	b := ir.Before(op)
	call := fn.NewCall(b, function, resized(b, arith.ExtF, op.Operand(0), wide))
	op.ReplaceUses(resized(b, arith.TruncF, call.Result(0), op.Type()))
	op.Erase()
	return nil
}

// resized casts a float, or each part of a complex number, unless it has that type already.
func resized(b *ir.Builder, cast *ir.OpDef, v *ir.Value, to ir.Type) *ir.Value {
	switch {
	case v.Type() == to:
		return v
	case ir.IsFloat(to):
		return b.NewAs(cast, to, v)
	}
	return b.NewAs(cmplx.Create, to, b.NewAs(cast, partOf(to), b.New(cmplx.Re, v)), b.NewAs(cast, partOf(to), b.New(cmplx.Im, v)))
}
