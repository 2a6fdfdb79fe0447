package driver

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// dumpFlags are the --mlir-print-ir-* flags.
type dumpFlags struct {
	before, after       []string
	beforeAll, afterAll bool
	onChange, onFailure bool
	moduleScope         bool
	treeDir             string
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
	set.String(&f.treeDir, "mlir-print-ir-tree-dir", "Print the IR to files under this folder").Meta = "folder"
}

func (f *dumpFlags) wanted() bool {
	return f.beforeAll || f.afterAll || f.onFailure || len(f.before)+len(f.after) > 0
}

// hook returns the hook that prints the IR around passes.
func (f *dumpFlags) hook(call *tool.Call, options syntax.PrintOptions) pass.Hook {
	tree := dumpTree{call.OutputPath(f.treeDir), map[*ir.Op]int{}}
	return func(r *pass.Run, op *ir.Op, next func() error) error {
		dump := func(when, outcome string) {
			text := fmt.Appendf(nil, "// -----// IR Dump %s %s%s (%s)%s\n\n",
				when, r.Def.DisplayName(), outcome, r.Def.Name, f.text(op, options))
			if f.treeDir == "" {
				_, _ = r.Stderr().Write(text)
			} else if err := tree.write(op, r.Def.Name, text); err != nil {
				r.Emit(ir.Errorf(ir.Loc{}, "cannot write the IR dump: %v", err).WithSeverity(ir.Warning))
			}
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
		scope = " (" + describeOp(op) + ")"
		for op.Parent() != nil {
			op = op.Parent()
		}
	}
	options.LocalScope = options.LocalScope || op.Parent() != nil
	return append([]byte(scope+" //----- //\n"), syntax.Print(op, options)...)
}

// describeOp returns "'func.func' operation: @name".
func describeOp(op *ir.Op) string {
	text := "'" + op.Name() + "' operation"
	if name, ok := op.FindAttr(ir.SymbolNameAttr).(*ir.StringAttr); ok {
		text += ": @" + name.Value
	}
	return text
}

// fingerprint returns text that differs for any two operations that do.
func fingerprint(op *ir.Op) []byte {
	return syntax.Print(op, syntax.PrintOptions{Generic: true, DebugInfo: true, LocalScope: true})
}
