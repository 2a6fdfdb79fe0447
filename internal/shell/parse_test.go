package shell_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

func TestParse(t *testing.T) {
	got, err := shell.Parse(`a 2>&1|b<'*'?&&c2>>f`)
	want := []shell.Pipeline{
		{Commands: []shell.Command{
			{Words: []shell.Word{{Text: "a"}}, Redirects: []shell.Redirect{
				{FD: 2, Op: ">&", Target: shell.Word{Text: "1", Offset: 5}},
			}},
			{Words: []shell.Word{{Text: "b", Offset: 7}}, Redirects: []shell.Redirect{
				{FD: -1, Op: "<", Target: shell.Word{Text: "*?", Offset: 9, Glob: "[*]?"}},
			}},
		}},
		{Op: "&&", Commands: []shell.Command{
			{Words: []shell.Word{{Text: "c2", Offset: 15}}, Redirects: []shell.Redirect{
				{FD: -1, Op: ">>", Target: shell.Word{Text: "f", Offset: 19}},
			}},
		}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestWords(t *testing.T) {
	words := map[string]string{`$A{b}(c)`: `$A{b}(c)`, `''`: "", `a'\ '"\"\\\$\n"`: `a\ "\$\n`, `\.a`: `\.a`}
	if runtime.GOOS != "windows" {
		words[`a\ \;b`] = "a ;b"
	}
	for text, want := range words {
		if list, err := shell.Parse("x " + text); err != nil || list[0].Commands[0].Words[1].Text != want {
			t.Errorf("%s: got %v, %v; want %s", text, list, err, want)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for line, want := range map[string]shell.SyntaxError{
		`a "b`:                   {Offset: 2, Msg: `this " is never closed`},
		`a | `:                   {Offset: 4, Msg: "expected a command"},
		`a; ; b`:                 {Offset: 3, Msg: "expected a command"},
		`(a; (b)`:                {Offset: 0, Msg: "this ( is never closed"},
		`()`:                     {Offset: 1, Msg: "expected a command"},
		`(a) b`:                  {Offset: 4, Msg: "expected an operator or a redirection after ')'"},
		strings.Repeat("(", 101): {Offset: 100, Msg: "parentheses may nest only 100 deep"},
		`a > |`:                  {Offset: 4, Msg: "expected a file name after '>'"},
	} {
		_, err := shell.Parse(line)
		if got, ok := errors.AsType[*shell.SyntaxError](err); !ok || *got != want {
			t.Errorf("%s: got %#v, want %v", line, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`a 'b c' "d\"" e\ f* 2>&1 | g < h && i || j; k &> l |& (m; n)`)
	f.Fuzz(func(t *testing.T, line string) {
		if _, err := shell.Parse(line); err != nil {
			if e, ok := errors.AsType[*shell.SyntaxError](err); !ok || e.Offset > len(line) {
				t.Errorf("error without a place in the line: %v", err)
			}
		}
		list, err := shell.Parse("x " + python.ShellQuote(line))
		if err != nil || list[0].Commands[0].Words[1] != (shell.Word{Text: line, Offset: 2}) {
			t.Errorf("quoted text came back as %v, %v", list, err)
		}
	})
}
