package main

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Lower replaces the toy dialect by arith.
var Lower = &pass.Def{
	Name:    "toy-lower",
	Summary: "Replace the toy dialect by arith",
	On:      "builtin.module",
	Run: func(r *pass.Run, module *ir.Op) error {
		c := convert.Conversion{Types: convert.Types{Convert: ir.StorageOf}}
		c.Add(From, lowerCast)
		c.Add(To, lowerCast)
		c.Add(Add, lowerBinary(arith.AddI))
		c.Add(Sub, lowerBinary(arith.SubI))
		c.Add(Mul, lowerBinary(arith.MulI))
		c.AddStructural()
		return c.Run(r, module)
	},
}

func lowerCast(op *ir.Op, r *convert.Rewriter) error {
	r.Replace(op, arith.CastInt(r.Builder, r.In[0], r.Type(op.Type()), true))
	return nil
}

// lowerBinary computes in 64 bits, where nothing overflows, and then clamps the result.
func lowerBinary(exact *ir.OpDef) convert.Func {
	return func(op *ir.Op, r *convert.Rewriter) error {
		lowest, highest := limits(op.Type())
		x := r.New(exact, r.NewAs(arith.ExtSI, ir.I64, r.In[0]), r.NewAs(arith.ExtSI, ir.I64, r.In[1]))
		x = r.New(arith.MaxSI, x, arith.NewInt(r.Builder, ir.I64, lowest))
		x = r.New(arith.MinSI, x, arith.NewInt(r.Builder, ir.I64, highest))
		r.Replace(op, r.NewAs(arith.TruncI, r.Type(op.Type()), x))
		return nil
	}
}
