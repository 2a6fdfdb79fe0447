package tools_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// newcomer says nothing about inlining.
var newcomer = ir.NewDialect("new", func(d *ir.Dialect) {
	body := []ir.RegionSlot{{Name: "body"}}
	d.Add(
		&ir.OpDef{Name: "new.work"},
		&ir.OpDef{Name: "new.local", Effects: ir.Always(ir.Allocate)},
		&ir.OpDef{Name: "new.prologue", Parents: []string{"func.func"}},
		&ir.OpDef{Name: "new.repeat", Regions: body, Traits: ir.NoTerminator},
		&ir.OpDef{Name: "new.remote", Regions: body, Traits: ir.NoTerminator | ir.Isolated},
		&ir.OpDef{Name: "new.spawn", Attrs: []ir.AttrSlot{ir.Required("callee", ir.FlatSymbolKind)}, Impls: []any{ir.DirectCall}},
	)
})

func TestInliningADialectWithNoInliner(t *testing.T) {
	const call = "func.call @callee() : () -> ()\n"
	compiler := tools.Standard()
	compiler.Dialects = append(compiler.Dialects, newcomer)
	for _, c := range []struct{ caller, callee, blamed string }{
		{call, "new.work", ""},
		{`"new.repeat"() ({` + call + `}) : () -> ()`, "new.work", ""},
		{`"new.remote"() ({` + call + `}) : () -> ()`, "new.work", "new.remote"},
		{`"new.spawn"() {callee = @callee} : () -> ()`, "new.work", "new.spawn"},
		{call + call, "new.local", "new.local"},
		{call, "new.prologue", "new.prologue"},
	} {
		text := "func.func private @callee() {\n\"" + c.callee + "\"() : () -> ()\nreturn\n}\nfunc.func @caller() {\n" + c.caller + "\nreturn\n}"
		var stdout, stderr strings.Builder
		status := compiler.Opt(t.Context(), &tool.Call{Args: []string{"--inline"}, Stdin: strings.NewReader(text), Stdout: &stdout, Stderr: &stderr})
		stays, remarks := strings.Contains(stdout.String(), "@callee"), 0
		if c.blamed != "" {
			remarks = 1
		}
		if status != 0 || stays != (c.blamed != "") ||
			strings.Count(stderr.String(), "remark:") != remarks ||
			strings.Count(stderr.String(), "@callee is not inlined: the dialect of '"+c.blamed+"'") != remarks {
			t.Errorf("%+v:\n%s%s", c, &stderr, &stdout)
		}
	}
}
