package script_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/script"
)

func parse(t testing.TB, text string) *script.Script {
	t.Helper()
	s, err := script.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParse(t *testing.T) {
	got := parse(t, "// RUN: a \\ \r\n// RUN:   b %(line-1) XFAIL: *\r\n"+
		"; REQUIRES: x,  y || \\\n; REQUIRES: z\n# ALLOW_RETRIES: 2\nEND. not yet\nEND.\nRUN: never")
	want := &script.Script{
		Steps: []script.Directive{
			{Keyword: script.Run, Pos: script.Pos{Line: 1, Col: 9}, EndLine: 2, Text: " a    b 1 XFAIL: *"},
		},
		Requires: []script.Directive{
			{Keyword: script.Requires, Pos: script.Pos{Line: 3, Col: 13}, EndLine: 3, Text: "x"},
			{Keyword: script.Requires, Pos: script.Pos{Line: 3, Col: 17}, EndLine: 4, Text: "y || z"},
		},
		Retries: 2, HasRetries: true, EndLine: 7,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrors(t *testing.T) {
	doubling := "DEFINE: %{a0} = " + strings.Repeat("x", 2000) + "\n"
	for i := range 8 {
		doubling += fmt.Sprintf("DEFINE: %%{a%d} = %s\n", i+1, strings.Repeat(fmt.Sprintf("%%{a%d}", i), 10))
	}
	for text, want := range map[string]string{
		"nothing":                                "0:0: Test has no 'RUN:' line",
		"RUN: a \\\nRUN: b \\":                   `1:6: Test has unterminated 'RUN:' directive (with '\') from line 1 to 2`,
		"RUN: a\nXFAIL: b \\":                    `2:8: Test has unterminated 'XFAIL:' lines`,
		"RUN: a\nREQUIRES: b c":                  "2:11: expected: <end of expression>\nhave: 'c'\nin expression: 'b c'",
		"RUN: a\nREQUIRES: b & c":                "2:11: couldn't parse text: '& c'",
		"RUN: a\nREQUIRES: {{(}}":                "2:11: bad regular expression",
		"// REQUIRES: b\r// RUN: a\r":            "1:15: this line ends in a carriage return alone",
		"ALLOW_RETRIES: x":                       "1:16: INTEGER parser requires the input to be an integer (got  x)",
		"DEFINE: %{a.b} = c":                     "1:9: Substitution name '%{a.b}' is malformed",
		"DEFINE: %{a} = \\\nDEFINE:":             "2:8: Substitution's continuation is empty",
		"DEFINE: %{a}=1\nDEFINE: %{a}=2\nRUN: a": "2:9: Substitution whose pattern contains '%{a}' is already defined",
		"REDEFINE: %{a}=1\nRUN: a": "1:11: No substitution for '%{a}' is defined " +
			"before 'REDEFINE:' directive at line 1",
		"RUN: %if a %{ b":                         "1:6: '%}' is missing for %if substitution",
		"RUN: %if a %{ b %} %else c":              "1:6: '%{' is missing for %else substitution",
		"XFAIL: " + strings.Repeat("(", 1e5):      "1:8: expression is nested more than 1000 deep",
		"RUN: " + strings.Repeat("%if a %{", 1e5): "1:6: %if is nested more than 1000 deep",
		doubling + "RUN: %{a8}":                   "10:6: substitutions make this command longer than 16 MiB",
	} {
		s, err := script.Parse([]byte(text))
		if err == nil {
			_, err = s.Expand(script.Expansion{})
		}
		got := "no error"
		if e, ok := errors.AsType[*script.Error](err); ok {
			got = fmt.Sprintf("%d:%d: %s", e.Line, e.Col, e.Msg)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.50q:\ngot  %.200s\nwant %s", text, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	features := script.Features{"linux": true, "target=x86_64-pc": true, "c++": true}
	for expr, want := range map[string]bool{
		"true": true, "linux && !mac": true, "mac && mac || c++": true, "!(linux || mac)": false,
		"target={{x86.*}}": true, "{{x86.*}}": false, "{{lin|mac}}ux": true, "c++{{(?!x)}}": true,
	} {
		if got, err := features.Eval(expr); got != want || err != nil {
			t.Errorf("%s: got %v, %v", expr, got, err)
		}
	}
	for _, tt := range []struct {
		text, limit, want string
	}{
		{"REQUIRES: a, linux, b", "", "Test requires the following unavailable features: a, b"},
		{"UNSUPPORTED: a, linux", "", "Test does not support the following features and/or targets: linux"},
		{"REQUIRES: linux", "c++", "Test does not require any of the features specified in limit_to_features: c++"},
		{"REQUIRES: linux", "linux", ""},
	} {
		if got, err := parse(t, "RUN: a\n"+tt.text).Skip(features, strings.Fields(tt.limit)); got != tt.want || err != nil {
			t.Errorf("%s: got %q, %v", tt.text, got, err)
		}
	}
	s := parse(t, "RUN: a\nXFAIL: mac || !b, *\nREQUIRES: b")
	if xfail, _ := s.ExpectedToFail(features); !xfail {
		t.Error("XFAIL: * does not hold")
	}
	if diff := cmp.Diff([]string{"b", "mac"}, s.UsedFeatures()); diff != "" {
		t.Error(diff)
	}
}

func TestExpand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the paths below are POSIX paths")
	}
	base := script.Expansion{
		Source: "/src/a.mlir", TempBase: "/out/a.mlir", Features: script.Features{"x": true},
		Table: script.NewTable([]script.Substitution{
			{Pattern: "%inner", Replacement: `in\1 %s`},
			{Pattern: "%outer", Replacement: "%inner"},
			{Pattern: " cc ", Replacement: " /bin/cc "},
			{Pattern: `%twice\((\w+)\)`, Replacement: `\1\1`, Captures: true},
			{Pattern: "%{flags}", Replacement: "-O0"},
		}),
	}
	recursive, quoted := base, base
	recursive.RecursionLimit = new(2)
	quoted.Source, quoted.QuotePaths = "/it's 100%safe/a.mlir", true
	for _, tt := range []struct {
		x          script.Expansion
		text, want string
	}{
		{base, "RUN: %s %S %p %t %:s %/t %basename_t %{s:basename} %{S:real} %%s %0",
			"/src/a.mlir /src /src /out/a.mlir.tmp src/a.mlir /out/a.mlir.tmp a.mlir a.mlir /src %s %0"},
		{base, "RUN:cc %twice(a) %inner %outer", `/bin/cc aa in\1 /src/a.mlir %inner`},
		{recursive, "RUN: %outer %%s", `in\1 /src/a.mlir %s`},
		{base, "RUN: %if x %{a%if y %{b%} %else %{c%}%} %else %{d%} %ifx %}", "ac %ifx %}"},
		{base, "RUN: %if y %{ a %}", ""},
		{base, "RUN: %{flags}\nDEFINE: %{cc} = cc \\\nDEFINE: %{flags}\nREDEFINE: %{flags} = -O2\nRUN: %{cc}", "-O0;/bin/cc -O2"},
		{base, "DEFINE: %{a} = 1 %{b}\nDEFINE: %{b} = 2 %{a}\nRUN: %{a}\nRUN: %{b}\nREDEFINE: %{a} = 3\nRUN: %{%{b}}",
			"1 %{b};2 1 %{b};%{2 3}"}, // the latest applies first, and each only once
		{base, "RUN: %{flags}", "-O0"}, // the REDEFINE above left the shared table alone
		{quoted, `RUN: %S/b "%S" %t`, `'/it'"'"'s 100%safe'/b ""'/it'"'"'s 100%safe'"" /out/a.mlir.tmp`},
	} {
		commands, err := parse(t, tt.text).Expand(tt.x)
		var texts []string
		for _, c := range commands {
			texts = append(texts, c.Text)
		}
		if got := strings.Join(texts, ";"); got != tt.want || err != nil {
			t.Errorf("%s:\ngot  %s, %v\nwant %s", tt.text, got, err, tt.want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("DEFINE: %{a} = %(line+1) \\\nDEFINE: b\nRUN: %if x && !{{y.}} %{ '%s' %{a} %} %else %{ %{/t:real} %}\nXFAIL: (a), *")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := script.Parse([]byte(text))
		if err == nil {
			s.UsedFeatures()
			_, err = s.Expand(script.Expansion{Source: "/a b", TempBase: "/t", QuotePaths: true, RecursionLimit: new(2)})
		}
		if e, ok := errors.AsType[*script.Error](err); err != nil && (!ok || e.Line > strings.Count(text, "\n")+1) {
			t.Errorf("error without a place in the text: %v", err)
		}
	})
}

func BenchmarkExpand(b *testing.B) {
	var tools []script.Substitution
	for i := range 200 {
		pattern := fmt.Sprintf(`(?<!(\.|\-|\^|/|\\|<))\btool-%d\b(?!(\-|\.))`, 100+i)
		tools = append(tools, script.Substitution{Pattern: pattern, Replacement: "/build/bin/tool"})
	}
	x := script.Expansion{Source: "/src/a.mlir", TempBase: "/out/a.mlir", Table: script.NewTable(tools)}
	s := parse(b, "// RUN: tool-150 %s --split-input-file --canonicalize | tool-250 %s")
	for b.Loop() {
		if _, err := s.Expand(x); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkManyDefines(b *testing.B) {
	var text strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&text, "DEFINE: %%{a%d} = x\nRUN: echo %%{a%[1]d}\n", i)
	}
	parsed := parse(b, text.String())
	for b.Loop() {
		if _, err := parsed.Expand(script.Expansion{}); err != nil {
			b.Fatal(err)
		}
	}
}
