package tools_test

import (
	"context"
	"os"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Toy is a dialect with one operation.
var Toy = ir.NewDialect("toy", func(d *ir.Dialect) { d.Add(Flip) })

// Flip mirrors its operand. The format gives it a parser and a printer.
var Flip = &ir.OpDef{
	Name:     "toy.flip",
	Operands: []ir.Slot{ir.One("input", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   ir.Pure | ir.SameTypes,
	Format:   "$input attr-dict `:` type($result)",
}

// Unflip replaces flip(flip(x)) with x.
var Unflip = &pass.Def{
	Name:    "toy-unflip",
	Summary: "Remove pairs of flips",
	On:      "func.func",
	Options: []pass.Option{{Name: "explain", Kind: pass.Bool, Help: "Remark on each pair"}},
	Run: func(r *pass.Run, function *ir.Op) error {
		function.Walk(func(op *ir.Op) {
			if !op.Is(Flip) || !op.Operand(0).Op().Is(Flip) {
				return
			}
			if r.Bool("explain") {
				r.Emit(ir.Errorf(op.Loc, "this undoes a flip").WithSeverity(ir.Remark))
			}
			op.ReplaceUses(op.Operand(0).Op().Operand(0))
			op.Erase()
		})
		return nil
	},
}

// toyOpt is a project's own toy-opt.
func toyOpt(ctx context.Context, call *tool.Call) int {
	compiler := tools.Standard()
	compiler.Dialects = append(compiler.Dialects, Toy)
	compiler.Passes = append(compiler.Passes, Unflip)
	return compiler.Opt(ctx, call)
}

func Example() {
	toyOpt(context.Background(), &tool.Call{
		Name: "toy-opt",
		Args: []string{"--toy-unflip=explain", "--cse"},
		Stdin: strings.NewReader(`func.func @twice(%x: i8) -> i8 {
  %a = toy.flip %x : i8
  %b = toy.flip %a : i8
  return %b : i8
}`),
		Stdout: os.Stdout,
		Stderr: os.Stdout,
	})
	// Output:
	// <stdin>:3:8: remark: this undoes a flip
	//   %b = toy.flip %a : i8
	//        ^
	// module {
	//   func.func @twice(%arg0: i8) -> i8 {
	//     return %arg0 : i8
	//   }
	// }
}
