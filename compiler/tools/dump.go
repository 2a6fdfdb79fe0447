package tools

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// dumpFlags are the --mlir-print-ir-* flags.
type dumpFlags struct {
	before, after       []string
	beforeAll, afterAll bool
	onChange, onFailure bool
	moduleScope         bool
}

func (f *dumpFlags) declare(set *llvmflag.Set, passes pass.Registry) {
	names := func(list *[]string, name, help string) {
		set.Add(llvmflag.Flag{Name: name, Help: help, Meta: "passes", Comma: true, Set: func(name string) error {
			*list = append(*list, name)
			return llvmflag.CheckChoice(name, passes.Names())
		}})
	}
	names(&f.before, "mlir-print-ir-before", "Print the IR before these passes")
	names(&f.after, "mlir-print-ir-after", "Print the IR after these passes")
	set.Bool(&f.beforeAll, "mlir-print-ir-before-all", "Print the IR before each pass")
	set.Bool(&f.afterAll, "mlir-print-ir-after-all", "Print the IR after each pass")
	set.Bool(&f.onChange, "mlir-print-ir-after-change", "Print the IR after a pass only if it changed")
	set.Bool(&f.onFailure, "mlir-print-ir-after-failure", "Print the IR after a pass only if it failed")
	set.Bool(&f.moduleScope, "mlir-print-ir-module-scope", "Print the whole module around a pass; needs --mlir-disable-threading")
}

func (f *dumpFlags) wanted() bool {
	return f.beforeAll || f.afterAll || f.onFailure || len(f.before)+len(f.after) > 0
}

// hook returns the hook that prints the IR around passes.
func (f *dumpFlags) hook(options syntax.PrintOptions) pass.Hook {
	return func(r *pass.Run, op *ir.Op, next func() error) error {
		dump := func(when, outcome string) {
			_, _ = fmt.Fprintf(r.Stderr(), "// -----// IR Dump %s %s%s (%s)%s\n\n",
				when, r.Def.DisplayName(), outcome, r.Def.Name, f.text(op, options))
		}
		if f.beforeAll || slices.Contains(f.before, r.Def.Name) {
			dump("Before", "")
		}
		if !f.afterAll && !f.onFailure && !slices.Contains(f.after, r.Def.Name) {
			return next()
		}
		var old []byte
		if f.onChange {
			old = fingerprint(op)
		}
		err := next()
		if err != nil {
			dump("After", " Failed")
		} else if !f.onFailure && (!f.onChange || !bytes.Equal(old, fingerprint(op))) {
			dump("After", "")
		}
		return err
	}
}

// text returns the end of a dump's heading, and the IR.
func (f *dumpFlags) text(op *ir.Op, options syntax.PrintOptions) []byte {
	var scope string
	if f.moduleScope {
		scope = fmt.Sprintf(" ('%s' operation)", op.Name())
		if name, ok := op.Attr(ir.SymbolNameAttr).(*ir.StringAttr); ok {
			scope = fmt.Sprintf(" ('%s' operation: @%s)", op.Name(), name.Value)
		}
		for op.Parent() != nil {
			op = op.Parent()
		}
	}
	options.LocalScope = options.LocalScope || op.Parent() != nil
	return append([]byte(scope+" //----- //\n"), syntax.Print(op, options)...)
}

// fingerprint returns text that differs for any two operations that do.
func fingerprint(op *ir.Op) []byte {
	return syntax.Print(op, syntax.PrintOptions{Generic: true, DebugInfo: true, LocalScope: true})
}
