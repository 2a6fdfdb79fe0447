package bufferize_test

import (
	"context"
	"os"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Clear gives a tensor like its operand, of zeros.
var Clear = &ir.OpDef{
	Name:     "toy.clear",
	Operands: []ir.Slot{ir.One("input", ir.AnyRankedTensor)},
	Results:  []ir.Slot{ir.One("result", ir.AnyRankedTensor)},
	Traits:   ir.Pure | ir.SameTypes,
	Format:   "$input attr-dict `:` type($result)",
	Impls: []any{&bufferization.Bufferizable{
		Access: func(op *ir.Op, _ int) bufferization.Access {
			return bufferization.Access{Writes: true, Result: op.Result(0)}
		},
		Rewrite: func(b *bufferization.Builder, op *ir.Op) []*ir.Value {
			buffer := op.Operand(0) // a memref by now, which may be overwritten
			zero := arith.NewZero(b.Builder, ir.ElemOrSelf(buffer.Type()))
			b.Each(b.Sizes(buffer), func(position []*ir.Value) { memref.NewStore(b.Builder, zero, buffer, position...) })
			return []*ir.Value{buffer}
		},
	}},
}

var Toy = ir.NewDialect("toy", func(d *ir.Dialect) { d.Add(Clear) })

func Example() {
	compiler := tools.Standard()
	compiler.Dialects = append(compiler.Dialects, Toy)
	compiler.Opt(context.Background(), &tool.Call{
		Args: []string{"--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"},
		Stdin: strings.NewReader(`func.func @f(%t: tensor<i8>) -> tensor<i8> {
			%0 = toy.clear %t : tensor<i8>
			return %0 : tensor<i8>
		}`),
		Stdout: os.Stdout, Stderr: os.Stdout,
	})
	// Output:
	// module {
	//   func.func @f(%arg0: memref<i8>) -> memref<i8> {
	//     %c0_i8 = arith.constant 0 : i8
	//     memref.store %c0_i8, %arg0[] : memref<i8>
	//     return %arg0 : memref<i8>
	//   }
	// }
}
