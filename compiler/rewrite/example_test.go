package rewrite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// x + x => x << 1
func doubleByShift(op *ir.Op, r *rewrite.Rewriter) bool {
	x := op.Operand(0)
	if x != op.Operand(1) || x.Type() != ir.Type(ir.I32) {
		return false
	}
	r.Replace(op, r.New(arith.ShLI, x, arith.NewInt(r.Builder, ir.I32, 1)))
	return true
}

// The driver also folds, which removes the subtraction, and erases what is then unused.
func Example() {
	file, err := syntax.Parse([]byte(`
		func.func @twice(%x: i32) -> i32 {
		  %zero = arith.constant 0 : i32
		  %y = arith.subi %x, %zero : i32
		  %sum = arith.addi %x, %y : i32
		  return %sum : i32
		}`), syntax.Config{Registry: ir.NewRegistry(fn.Dialect, arith.Dialect)})
	if err != nil {
		log.Fatal(err)
	}
	var patterns rewrite.Set
	patterns.Add(arith.AddI, doubleByShift)
	if err := rewrite.Greedy(context.Background(), file.Op, patterns.For, rewrite.Config{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Op.Body().First())
	// Output:
	// func.func @twice(%arg0: i32) -> i32 {
	//   %c1_i32 = arith.constant 1 : i32
	//   %0 = arith.shli %arg0, %c1_i32 : i32
	//   return %0 : i32
	// }
}
