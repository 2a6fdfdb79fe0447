package convert_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// splitComplex lowers a complex number to its two parts.
func splitComplex() *convert.Conversion {
	c := &convert.Conversion{Types: convert.Types{Expand: func(t ir.Type) ([]ir.Type, bool) {
		if t, ok := t.(*ir.ComplexType); ok {
			return []ir.Type{t.Elem, t.Elem}, true
		}
		return nil, false
	}}}
	c.Add(cmplx.Dialect.Op("complex.add"), func(op *ir.Op, r *convert.Rewriter) error {
		x, y := r.Lists[0], r.Lists[1] // the parts of each operand
		r.ReplaceValue(op.Result(0), r.New(arith.AddF, x[0], y[0]), r.New(arith.AddF, x[1], y[1]))
		r.Erase(op)
		return nil
	})
	c.AddStructural()
	return c
}

func Example() {
	file, err := syntax.Parse([]byte(`
		func.func @twice(%z: complex<f32>) -> complex<f32> {
		  %sum = complex.add %z, %z : complex<f32>
		  return %sum : complex<f32>
		}`), syntax.Config{Registry: ir.NewRegistry(fn.Dialect, cmplx.Dialect)})
	if err != nil {
		log.Fatal(err)
	}
	if err := splitComplex().Apply(context.Background(), file.Op); err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Op)
	// Output:
	// module {
	//   func.func @twice(%arg0: f32, %arg1: f32) -> (f32, f32) {
	//     %0 = arith.addf %arg0, %arg0 : f32
	//     %1 = arith.addf %arg1, %arg1 : f32
	//     return %0, %1 : f32, f32
	//   }
	// }
}
