package verifydiag_test

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/verifydiag"
)

func errorAt(line, column int, message string) verifydiag.Diagnostic {
	return verifydiag.Diagnostic{File: "a.mlir", Line: line, Column: column, Message: message}
}

func TestParseTargets(t *testing.T) {
	const text = `one // expected-error {{same}}
// expected-warning@above{{first}}
two
// expected-note @above {{second}}
// expected-remark-re @below {{a{{.*}}}}` + " \t\r" + `
// expected-error @+2 {{}}
three
// expected-errors expected-error @-3 {{x}} and {{y}}
// expected-error @unknown {{nowhere}}
// expected-error @+1 {{not at the end}} of its line
// expected-error @ {{no place}}
// expected-error @below {{dangling}}`
	var got []string
	for _, e := range verifydiag.Parse("a.mlir", []byte(text)) {
		got = append(got, fmt.Sprintf("%d:%d %s %q -> %d", e.Line, e.Column, e.Severity, e.Text, e.Target))
		if span := text[e.Start:e.End]; !strings.HasPrefix(span, "expected-") || !strings.HasSuffix(span, "}}") {
			t.Errorf("line %d spans %q", e.Line, span)
		}
	}
	want := []string{
		`1:8 error "same" -> 1`,
		`2:4 warning "first" -> 1`,
		`4:4 note "second" -> 3`,
		`5:4 remark "a{{.*}}" -> 7`,
		`6:4 error "" -> 8`,
		`8:20 error "x}} and {{y" -> 5`,
		`9:4 error "nowhere" -> 0`,
		`12:4 error "dangling" -> 12`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestVerifier(t *testing.T) {
	readOther := func(name string) ([]byte, error) {
		if name != "other.mlir" {
			return nil, fs.ErrNotExist
		}
		return []byte("x // expected-error {{there}}\n"), nil
	}
	tests := []struct {
		name, text  string
		options     verifydiag.Options
		diagnostics []verifydiag.Diagnostic
		want        string // empty if the verification passes
	}{{
		name:        "one expectation covers repeats",
		text:        "bad // expected-error {{op}}\r\n",
		diagnostics: []verifydiag.Diagnostic{errorAt(1, 1, "custom op"), errorAt(1, 2, "an op")},
	}, {
		name:        "only the regex parts are special",
		text:        `bad // expected-error-re {{(a) {{i1|i16}}*{{\d$}}}}`,
		diagnostics: []verifydiag.Diagnostic{errorAt(1, 1, "got (a) i16*d")},
	}, {
		name:        "a regex sees a message as one line",
		text:        `bad // expected-error-re {{{{^}}first{{.*}}last{{$}}}}`,
		diagnostics: []verifydiag.Diagnostic{errorAt(1, 1, "first\nsecond\nlast")},
	}, {
		name:        "wrong severity",
		text:        "bad // expected-warning {{custom op}}\n",
		diagnostics: []verifydiag.Diagnostic{errorAt(1, 1, "custom op")},
		want: `a.mlir:1:8: error: 'error' diagnostic emitted when expecting a 'warning'
bad // expected-warning {{custom op}}
       ^
a.mlir:1:8: error: expected warning "custom op" was not produced
bad // expected-warning {{custom op}}
       ^~~~~~~~~
`,
	}, {
		name:        "only expected",
		text:        "bad\n",
		options:     verifydiag.Options{OnlyExpected: true},
		diagnostics: []verifydiag.Diagnostic{errorAt(1, 1, "custom op")},
	}, {
		name: "unexpected, wherever it is",
		text: "  bad\n",
		diagnostics: []verifydiag.Diagnostic{
			errorAt(1, 3, "here"),
			errorAt(0, 0, "module"),
			errorAt(1, 40, "past the line"),
			{Severity: verifydiag.Note, File: "x.c", Line: 1, Column: 1, Message: "elsewhere"},
			{Severity: verifydiag.Remark, Message: "nowhere"},
			{Origin: `loc("nm")`, Message: "named"},
		},
		want: `a.mlir:1:3: error: unexpected error: here
  bad
  ^
a.mlir:0:0: error: unexpected error: module
a.mlir:1:40: error: unexpected error: past the line
x.c:1:1: error: unexpected note: elsewhere
<unknown>:0: error: unexpected remark: nowhere
<unknown>:0: error: loc("nm"): unexpected error: named
`,
	}, {
		name:        "unknown location",
		text:        "// expected-error @unknown {{met}}\n// expected-note @unknown {{lost}}\n",
		diagnostics: []verifydiag.Diagnostic{{Message: "met"}},
		want:        "<unknown>:0: error: expected note \"lost\" was not produced\n",
	}, {
		name:        "included file",
		options:     verifydiag.Options{ReadFile: readOther},
		diagnostics: []verifydiag.Diagnostic{{File: "other.mlir", Line: 1, Column: 1, Message: "there"}},
	}, {
		name: "malformed regexes",
		text: "// expected-error-re {{a{{b}}\n// expected-error-re {{a{{(}}}}\n",
		want: `a.mlir:1:4: error: found start of regex with no end '}}'
// expected-error-re {{a{{b}}
   ^~~~
a.mlir:2:4: error: invalid regex: parentheses not balanced
// expected-error-re {{a{{(}}}}
   ^~~~~~
`,
	}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var out strings.Builder
			v := verifydiag.NewVerifier(&out, "a.mlir", []byte(test.text), test.options)
			for _, d := range test.diagnostics {
				v.Check(&out, d)
			}
			if ok := v.Finish(&out).OK(); ok != (test.want == "") {
				t.Errorf("OK() = %v", ok)
			}
			if diff := cmp.Diff(test.want, out.String()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestResultOfParallelChunksIsOrdered(t *testing.T) {
	text := []byte(strings.Repeat("// -----\nbad // expected-error {{wanted}}\n", 50))
	v := verifydiag.NewVerifier(io.Discard, "a.mlir", text, verifydiag.Options{})
	var chunks sync.WaitGroup
	var want []verifydiag.Mismatch
	for _, chunk := range verifydiag.Split(io.Discard, "a.mlir", text, verifydiag.DefaultMarker)[1:] {
		extra := errorAt(chunk.Line+1, 1, "extra")
		want = append(want, verifydiag.Mismatch{Diagnostic: extra})
		chunks.Go(func() {
			v.Check(io.Discard, errorAt(chunk.Line+1, 1, "wanted"))
			v.Check(io.Discard, extra)
		})
	}
	chunks.Wait()
	result := v.Finish(io.Discard)
	if len(result.Met) != 50 || len(result.Unmet) != 0 {
		t.Errorf("%d met and %d unmet, want 50 and 0", len(result.Met), len(result.Unmet))
	}
	if diff := cmp.Diff(want, result.Unexpected); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkChunks(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		text := []byte(strings.Repeat("// expected-error @+1 {{wanted}}\nbad\n// -----\n", n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				v := verifydiag.NewVerifier(io.Discard, "a.mlir", text, verifydiag.Options{})
				for i := range verifydiag.Split(io.Discard, "a.mlir", text, verifydiag.DefaultMarker)[:n] {
					v.Check(io.Discard, errorAt(3*i+2, 1, "wanted"))
				}
				if !v.Finish(io.Discard).OK() {
					b.Fatal("verification failed")
				}
			}
		})
	}
}
