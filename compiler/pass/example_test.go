package pass_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Prefix renames the symbols of a module.
var Prefix = &pass.Def{
	Name:    "prefix",
	Summary: "Put a prefix before the name of each nested module",
	On:      "builtin.module",
	Options: []pass.Option{{Name: "text", Kind: pass.String, Default: "my_", Help: "The prefix"}},
	Run: func(r *pass.Run, module *ir.Op) error {
		for op := range module.Body().Ops() {
			if op.SymbolName() == "" {
				return op.Errorf("has no name")
			}
			op.SetAttr(ir.SymbolNameAttr, ir.Str(r.String("text")+op.SymbolName()))
		}
		return nil
	},
}

func Example() {
	dialects := ir.NewRegistry()
	file, err := syntax.Parse([]byte("module @a {} module @b {}"), syntax.Config{Registry: dialects})
	if err != nil {
		log.Fatal(err)
	}
	pipeline, err := pass.Registry{Prefix}.Parse("builtin.module(prefix, prefix{text=all_})")
	if err != nil {
		log.Fatal(err)
	}
	config := pass.Config{Dialects: dialects, Report: func(d *ir.Diagnostic) { fmt.Println(d) }}
	if err := pipeline.Run(context.Background(), file.Op, config); err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Op)
	// Output:
	// module {
	//   module @all_my_a {
	//   }
	//   module @all_my_b {
	//   }
	// }
}
