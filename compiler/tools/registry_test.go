package tools_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

var update = flag.Bool("update", false, "rewrite docs/dialects.md")

func TestEveryFormatCompiles(t *testing.T) {
	registry := tools.Standard().Registry()
	for _, name := range registry.Names() {
		for _, def := range registry.Dialect(name).Ops() {
			if err := syntax.CheckFormat(def); err != nil {
				t.Errorf("%s: %v", def.Name, err)
			}
		}
	}
}

// A pass's declaration is otherwise checked only when someone asks for that pass.
func TestEveryPassIsWellDeclared(t *testing.T) {
	compiler := tools.Standard()
	if names := compiler.Passes.Names(); len(slices.Compact(slices.Clone(names))) != len(names) {
		t.Errorf("two passes have one name: %v", names)
	}
	for _, def := range compiler.Passes {
		if def.Summary == "" || def.Run == nil {
			t.Errorf("%s lacks a Summary or a Run", def.Name)
		}
		if def.On != pass.Any && def.On != pass.Functions && compiler.Registry().Op(def.On) == nil {
			t.Errorf("%s runs on the unknown operation %s", def.Name, def.On)
		}
		first, err := compiler.Passes.Parse("any(" + def.Name + ")")
		if err != nil {
			t.Errorf("%s refuses its own defaults: %v", def.Name, err)
			continue
		}
		if again, err := compiler.Passes.Parse(first.String()); err != nil || again.String() != first.String() {
			t.Errorf("%v reads back as %v, %v", first, again, err)
		}
	}
}

func TestDialectsPageIsCurrent(t *testing.T) {
	const path = "../../docs/dialects.md"
	want := dialectsPage(tools.Standard())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, strings.ReplaceAll(string(got), "\r\n", "\n")); diff != "" {
		t.Errorf("run 'go test ./compiler/tools -update' (-registry +page):\n%s", diff)
	}
}

func dialectsPage(compiler tools.Compiler) string {
	var page strings.Builder
	page.WriteString("# Dialects and passes\n\n" +
		"`go test ./compiler/tools -update` writes this page from the compiler's registry.\n\n" +
		"## Passes\n\n`mlirtest mlir-opt --list-passes` describes the options.\n\n" +
		"| Pass | What it does | Runs on | Options and their defaults |\n|---|---|---|---|\n")
	for _, name := range compiler.Passes.Names() {
		def := compiler.Passes.Find(name)
		on := "`" + def.On + "`"
		switch def.On {
		case pass.Any:
			on = "anything isolated"
		case pass.Functions:
			on = "any function"
		}
		var options []string
		for _, option := range def.Options {
			options = append(options, strings.TrimSuffix(option.Name+"="+option.Default, "="))
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", name, strings.ReplaceAll(def.Summary, "|", `\|`), on, codeList(options))
	}
	page.WriteString("\n## Operations\n")
	registry := compiler.Registry()
	for _, dialect := range registry.Names() {
		var names []string
		for _, def := range registry.Dialect(dialect).Ops() {
			names = append(names, strings.TrimPrefix(def.Name, dialect+"."))
		}
		fmt.Fprintf(&page, "\n### %s\n\n%s\n", dialect, codeList(names))
	}
	return page.String()
}

func codeList(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return "`" + strings.Join(names, "`, `") + "`"
}
