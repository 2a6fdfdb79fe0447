package interp_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Halve is an operation with a meaning.
var Halve = &ir.OpDef{
	Name:     "even.halve",
	Operands: []ir.Slot{ir.One("input", ir.OnlyI32)},
	Results:  []ir.Slot{ir.One("result", ir.OnlyI32)},
	Format:   "$input attr-dict",
	Eval: interp.Do(func(x interp.Step) {
		if x.Int(0)%2 != 0 {
			x.Undefined("%d is odd", x.Int(0))
		}
		x.OutInt(0, x.Int(0)/2)
	}),
}

var Even = ir.NewDialect("even", func(d *ir.Dialect) { d.Add(Halve) })

func Example() {
	file, err := syntax.Parse([]byte(`func.func @half(%x: i32) -> i32 {
  %0 = even.halve %x
  return %0 : i32
}`), syntax.Config{Name: "half.mlir", Registry: ir.NewRegistry(fn.Dialect, Even)})
	if err != nil {
		log.Fatal(err)
	}
	half := file.Op.Body().First()
	machine := interp.New(context.Background(), interp.Options{})
	for _, n := range []int64{-10, 7} {
		results, err := machine.Call(half, machine.FromInt(ir.I32, n))
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(results[0].Int(32).Int64())
	}
	// Output:
	// -5
	// half.mlir:2:8: error: undefined behaviour: 7 is odd
}
