package lint_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/source"
)

func rulesOf(test lint.Test) (rules lint.Rule) {
	for _, f := range lint.Static(test) {
		rules += f.Rule
	}
	return rules
}

func TestChecksThatCannotFail(t *testing.T) {
	const run, check = "// RUN: tool | FileCheck %s", "\n// CHECK: f"
	for text, want := range map[string]lint.Rule{
		run + " || ( true )" + check:                                     lint.IgnoredFailure,
		run + " || true" + check:                                         lint.IgnoredFailure,
		run + " && tool || echo failed" + check:                          lint.IgnoredFailure,
		run + "; rm %t" + check:                                          lint.IgnoredFailure,
		"// RUN: my-opt --verify-diagnostics %s || :":                    lint.IgnoredFailure,
		"// RUN: tool | not grep x || exit 0":                            lint.IgnoredFailure,
		run + " | cat" + check:                                           lint.IgnoredFailure,
		run + " || tool" + check:                                         "",
		run + " || echo failed > %t" + check:                             "",
		"// RUN: rm %t || true\n// RUN: grep x > %t || :":                "",
		`// RUN: tool "$(cat %t)"`:                                       lint.ShellSubstitution,
		`// RUN: tool '$(x)' \$(y)`:                                      "",
		`// RUN: sh -c "echo $(x)"`:                                      "",
		"// RUN: cat %s | FileCheck %s" + check:                          lint.SelfMatch,
		"// RUN: FileCheck %s --input-file %s\n// CHECK: zq":             lint.SelfMatch,
		"// RUN: FileCheck %s < %s\nzq // CHECK: zq":                     "",
		"// RUN: FileCheck %s --allow-empty" + check:                     lint.EmptyInput,
		"// RUN: a > %t | FileCheck %s -allow-empty" + check:             lint.EmptyInput,
		"// RUN: my-opt -o %t 2>&1 | FileCheck %s --allow-empty" + check: "",
		run + "\n// CHECK: {{.*}}\n// CHECK-DAG: [[A:.+]]":               lint.MatchesAnything,
		run + "\n// CHECK: {{[0-9]+}}":                                   "",
		run + "\n// CHECK: {{.*}}\n// CHECK-NOT: {{.}}":                  "",
		run + "\n// CHECK-NOT: a %.* b":                                  lint.LiteralRegex,
		run + "\n// CHECK-NOT: {{{.*}}} {a} \"%.*s\" x.*":                "",
		run + "\n// CHECK-NOT{LITERAL}: {.*}":                            "",
	} {
		if got := rulesOf(load(t, text)); got != want {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestLinesThatAreSwitchedOff(t *testing.T) {
	for _, line := range []string{
		"C_HECK: f", "C_HECK-NEXT: f", "CHE-CK-DAG: f", "XCHECK: f", "xCHECK-NOT: f", "CHECKx: f", "NO-CHECK: f", "XAVX2-NEXT: f",
		"R_UN: mlir-opt %s", "RUNX: mlir-opt %s | FileCheck %s",
	} {
		if got := summarize(lint.Static(load(t, header+"// "+line))); got != "" {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestPrefixesThatASubstitutionMaySelect(t *testing.T) {
	for _, c := range []struct {
		flags, expanded, line string
		want                  lint.Rule
	}{
		{"--check-prefixes=CHECK,CHECK-%arch", "X86", "CHECK-ARM: f", ""},
		{"--check-prefix %arch", "X86", "ARM-NEXT: f", ""},
		{"%arch", "", "ARM-NEXT: f", ""},
		{"--check-prefixes=CHECK,CHECK-%arch", "X86", "OTHER-NEXT: f", lint.UnusedPrefix},
		{"--check-prefixes=CHECK,CHECK-%arch", "X86", "CHECK-NXT: f", lint.CheckSyntax},
		{"--check-prefix=%{own} --input-file %t", "", "ARM-NEXT: f", lint.UnusedPrefix},
	} {
		test := load(t, "// DEFINE: %{own} = A\n// RUN: tool | FileCheck %s "+c.flags+"\n// "+c.line)
		test.Commands[0].Text = "tool | FileCheck " + test.SourcePath() + " " +
			strings.NewReplacer("%arch", c.expanded, "%{own}", "A").Replace(c.flags)
		if got := rulesOf(test); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.flags, c.line, got, c.want)
		}
	}
}

func TestEdits(t *testing.T) {
	for line, want := range map[string]string{
		"// CHECK-LABLE: f\r":           "// CHECK-LABEL: f\r",
		"// CHECK{LITERAL}-NEXT: [[a]]": "// CHECK-NEXT{LITERAL}: [[a]]",
		"// CHECK-NEXT{literal}: f":     "// CHECK-NEXT{LITERAL}: f",
		"// CHECK-DAG{LITERAL} [[f]]":   "// CHECK-DAG{LITERAL}: [[f]]",
		"// CHECK NEXT : f":             "// CHECK-NEXT: f",
		"// CHECK-NEXT; f":              "// CHECK-NEXT: f",
		"// CHECK-\u200bNEXT: f":        "// CHECK-NEXT: f",
		"// CHECK-NOT: {.+} {[0-9]*}":   "// CHECK-NOT: {{.+}} {{[0-9]*}}",
		"// RUN ; false":                "// RUN: false",
		"// RUN other-tool %s":          "// RUN: other-tool %s",
		"// REQUIRES: gpu && aserts":    "// REQUIRES: gpu && asserts",
		"// expected-eror: @+1 {x}":     "// expected-error @+1 {{x}}",
		"  //-----":                     "  // -----",
		"// CHECK-COUNT: f":             "// CHECK-COUNT: f",
		"// CHECK-LABEL-NOT: f":         "// CHECK-LABEL-NOT: f",
	} {
		test := load(t, header+line)
		var edits []checklint.Edit
		for _, f := range lint.Static(test) {
			edits = append(edits, f.Edits...)
		}
		if got := string(checklint.Apply(&source.File{Data: test.Text}, edits)); got != header+want {
			t.Errorf("%q became %q, want %q", line, strings.TrimPrefix(got, header), want)
		}
	}
}
