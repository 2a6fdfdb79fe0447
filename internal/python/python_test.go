package python_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/python"
)

func TestReplace(t *testing.T) {
	const toolSubst = `(?<!(\.|\-|\^|/|\\|<))\bopt\b(?!(\-|\.))`
	for _, tt := range []struct{ pattern, text, replacement, want string }{
		{toolSubst, "opt mlir-opt a/opt opt.x | opt", "OPT", "OPT mlir-opt a/opt opt.x | OPT"},
		{`%{name}`, "a %{name}", `\n`, "a \n"},
		{`%run\((\w+)\)`, "é %run(x)", `go \1\g<1>0\\`, `é go xx0\`},
		{`(?P<a>x)(y)(?P=a)`, "xyx", `\2\g<a>\1`, "yxx"},
		{`colou?r`, "color", "c", "c"},
		{`ab{,2}c`, "ac", "c", "c"},
		{`left|right`, "right", "c", "c"},
		{`(?i)clang`, "CLANG", "c", "c"},
		{`(?a)x\b`, "xé xa", "c", "cé xa"},
		{`(?a:\w)\w`, "éa aé", "c", "éa c"},
		{`(?ai)[\W\d]+X`, "aé1x", "c", "ac"},
		{`(?u)\w`, "é", "c", "c"},
		{"(?x) a # (not a group\n (?P<n>[ ]) (?-x: b)", "a  b", `<\g<n>>`, "< >"},
		{`\x41b`, "Ab", "c", "c"},
		{`[]a[]+\_\Z`, "[]a_", "c", "c"},
		{`a\Z`, "a\n", "c", "a\n"},
	} {
		got, err := python.NewRegexp(tt.pattern).Replace(tt.text, tt.replacement, true)
		if got != tt.want || err != nil {
			t.Errorf("%s in %q: got %q, %v; want %q", tt.pattern, tt.text, got, err, tt.want)
		}
	}
}

func TestReplaceErrors(t *testing.T) {
	for pattern, want := range map[string]string{"a(": "bad regular expression 'a('", "a": "invalid group reference 1"} {
		if _, err := python.NewRegexp(pattern).Replace("a", `\1`, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pattern, err, want)
		}
	}
}

// The literal prefilter must never change an answer. A group around a pattern turns it off.
func FuzzPrefilter(f *testing.F) {
	f.Add(`\bab?c\b`, "ac")
	f.Add(`a[(]b{2}\.`, "a(bb.")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		plain, grouped := python.NewRegexp(pattern), python.NewRegexp("(?:"+pattern+")")
		if len(pattern)+len(text) > 30 || strings.ToValidUTF8(pattern+" "+text, "") != pattern+" "+text ||
			plain.Err() != nil || grouped.Err() != nil {
			return
		}
		got, _ := plain.Search(text)
		if want, _ := grouped.Search(text); got != want {
			t.Errorf("%q in %q: got %v, want %v", pattern, text, got, want)
		}
	})
}

func TestQuoting(t *testing.T) {
	for _, tt := range []struct{ text, repr, shell string }{
		{"", "''", "''"},
		{"a-b/c", "'a-b/c'", "a-b/c"},
		{"it's", `"it's"`, `'it'"'"'s'`},
		{"\"é\\\n", `'"é\\\n'`, "'\"é\\\n'"},
	} {
		if repr, shell := python.Repr(tt.text), python.ShellQuote(tt.text); repr != tt.repr || shell != tt.shell {
			t.Errorf("%q: got %s and %s, want %s and %s", tt.text, repr, shell, tt.repr, tt.shell)
		}
	}
}
