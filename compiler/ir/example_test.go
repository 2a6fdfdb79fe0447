package ir_test

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Build a module, verify it, and look at its parts.
func Example() {
	module := ir.NewModule(ir.FileLoc("square.toy").At(1, 1))
	b := ir.AtEnd(module.Body(), module.Loc)
	i32 := []ir.Type{ir.I32}

	square := fn.NewFunc(b, "square", i32, i32)
	body := square.Region(0).AddBlock(ir.I32)
	b.In(body, func() { fn.NewReturn(b, b.New(arith.MulI, body.Arg(0), body.Arg(0))) })

	nine := fn.NewFunc(b, "nine", nil, i32)
	b.SetEnd(nine.Region(0).AddBlock())
	call := fn.NewCall(b, square, arith.NewInt(b, ir.I32, 3))
	fn.NewReturn(b, call.Result(0))

	fmt.Println(ir.Verify(module))
	fmt.Println(nine)
	fmt.Println(call, "takes", call.Operands())
	fmt.Println(body)
	// Output:
	// <nil>
	// func.func @nine() -> i32 {
	//   %c3_i32 = arith.constant 3 : i32
	//   %0 = call @square(%c3_i32) : (i32) -> i32
	//   return %0 : i32
	// }
	// %0 = func.call @square(%c3_i32) : (i32) -> i32 takes [%c3_i32 : i32]
	// ^bb0(%arg0: i32):
	//   %0 = arith.muli %arg0, %arg0 : i32
	//   func.return %0 : i32
}

func ExampleBuilder_Draft() {
	module := ir.NewModule(ir.Loc{})
	b := ir.AtEnd(module.Body(), module.Loc)
	x := arith.NewFloat(b, ir.F32, 1.5)

	_, err := b.Draft(arith.AddI).Operand("lhs", x).Operand("rhs", x).Build()
	fmt.Println(err)
	_, err = b.Draft(arith.FPToSI).Operand("input", x).Build()
	fmt.Println(err)
	op, err := b.Draft(arith.FPToSI).Operand("in", x).Result("out", ir.I8).Build()
	fmt.Println(op, err)
	// Output:
	// error: 'arith.addi' op operand 'lhs' must be signless-integer-like, but got 'f32'
	// error: 'arith.fptosi' op has no operand 'input'; it has in
	// %0 = arith.fptosi %cst : f32 to i8 <nil>
}

// One declaration gives an operation its builder, its verifier, its parser and its printer.
func ExampleOpDef() {
	halve := &ir.OpDef{
		Name:     "sample.halve",
		Operands: []ir.Slot{ir.One("input", ir.AnyFloat)},
		Results:  []ir.Slot{ir.One("result", ir.AnyFloat)},
		Traits:   ir.Pure | ir.SameTypes,
		Format:   "$input attr-dict `:` type($result)",
	}
	ir.NewDialect("sample", func(d *ir.Dialect) { d.Add(halve) })

	module := ir.NewModule(ir.Loc{})
	b := ir.AtEnd(module.Body(), module.Loc)
	fmt.Println(b.New(halve, arith.NewFloat(b, ir.F32, 3)).Op())
	b.New(halve, arith.NewIndex(b, 3))
	fmt.Println(ir.Verify(module))
	// Output:
	// %0 = sample.halve %cst : f32
	// error: 'sample.halve' op operand #0 must be floating-point, but got 'index'
}
