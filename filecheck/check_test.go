package filecheck_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/filecheck"
)

type options = filecheck.Options

func check(t testing.TB, checks, input string, opts options) error {
	parsed, err := filecheck.Parse("checks", []byte(checks), opts)
	if err != nil {
		return err
	}
	return parsed.Check(t.Context(), "input", []byte(input))
}

// verdict returns "" for a pass, and otherwise the line and the message of each failure.
func verdict(err error) string {
	if failed, ok := errors.AsType[*filecheck.Error](err); ok {
		var lines []string
		for _, f := range failed.Failures {
			lines = append(lines, fmt.Sprint(f.Directive.Pos.Line, " ", f.Message))
		}
		return strings.Join(lines, "\n")
	} else if err != nil {
		return err.Error()
	}
	return ""
}

func TestVerdicts(t *testing.T) {
	const notFound = ": expected string not found in input"
	for _, c := range []struct {
		name, checks, input string
		opts                options
		want                string
	}{
		{name: "in order", checks: "CHECK: b\nCHECK: a", input: "a b", want: "2 CHECK" + notFound},
		{name: "blanks collapse", checks: "CHECK: a \t b", input: "a\tb"},
		{name: "strict blanks", checks: "CHECK: a  b", input: "a b",
			opts: options{StrictWhitespace: true}, want: "1 CHECK" + notFound},
		{name: "CRLF", checks: "CHECK: a{{$}}\r\nCHECK-EMPTY:\r\n", input: "a\r\n\r\n", opts: options{StrictWhitespace: true}},
		{name: "byte-order marks", checks: "\ufeffCHECK: {{^}}a", input: "\xff\xfea\x00"},
		{name: "next", checks: "CHECK: a\nCHECK-NEXT: c", input: "a\nb\nc",
			want: "2 CHECK-NEXT: is not on the line after the previous match"},
		{name: "next on the same line", checks: "CHECK: a\nCHECK-NEXT: c", input: "a c\nc",
			want: "2 CHECK-NEXT: is on the same line as previous match"},
		{name: "same", checks: "CHECK: a\nCHECK-SAME: c", input: "a\nc",
			want: "2 CHECK-SAME: is not on the same line as the previous match"},
		{name: "not is bounded", checks: "CHECK: a\nCHECK-NOT: x\nCHECK: b", input: "x a b x"},
		{name: "not names its own prefix", checks: "B-NOT: x\nA: a", input: "x a",
			opts: options{Prefixes: []string{"A", "B"}}, want: "1 B-NOT: excluded string found in input"},
		{name: "implicit not", checks: "CHECK: a", input: "a x",
			opts: options{ImplicitCheckNot: []string{"x"}}, want: "0 IMPLICIT-CHECK-NOT: excluded string found in input"},
		{name: "count", checks: "CHECK-COUNT-3: a", input: "a a", want: "1 CHECK-COUNT" + notFound + " (3 out of 3)"},
		{name: "huge count of nothing", checks: "CHECK-COUNT-2147483647: {{x*}}", input: "a"},
		{name: "dag", checks: "CHECK-DAG: b\nCHECK-DAG: a\nCHECK: c", input: "a b c"},
		{name: "dags do not overlap", checks: "CHECK-DAG: ab\nCHECK-DAG: bc", input: "abc", want: "2 CHECK-DAG" + notFound},
		{name: "dags may overlap", checks: "CHECK-DAG: ab\nCHECK-DAG: bc", input: "abc", opts: options{AllowDAGOverlap: true}},
		{name: "not orders dags", checks: "CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a", input: "a b",
			want: "3 CHECK-DAG" + notFound},
		{name: "each block reports", checks: "CHECK-LABEL: f\nCHECK: 2\nCHECK-LABEL: g\nCHECK: 1", input: "f 1 g 2",
			want: "2 CHECK" + notFound + "\n4 CHECK" + notFound},
		{name: "comment", checks: "COM: CHECK: x\nCHECK: a", input: "a"},
		{name: "literal", checks: "CHECK{LITERAL}: [[a]] {{b}}", input: "[[a]] {{b}}"},
		{name: "full lines", checks: "CHECK: a", input: "a b", opts: options{MatchFullLines: true}, want: "1 CHECK" + notFound},
		{name: "either case", checks: "CHECK: Ab{{[c-d]E}}", input: "aBCe", opts: options{IgnoreCase: true}},
		{name: "variable is literal", checks: "CHECK: <[[X:.*]]>\nCHECK: [[X]]", input: "<a.>\nab", want: "2 CHECK" + notFound},
		{name: "variable on its own line", checks: "CHECK: [[X:[a-z]+]] = [[X]];", input: "ab = a; cd = cd;"},
		{name: "scope", checks: "CHECK: [[X:a]][[$G:b]]\nCHECK-LABEL: f\nCHECK: [[$G]][[X]]", input: "ab f ba",
			opts: options{EnableVarScope: true}, want: "3 undefined variable: X"},
		{name: "first definition wins", checks: "CHECK: [[X]]", input: "a", opts: options{Defines: []string{"X=a", "X=b"}}},
		{name: "define of two kinds", checks: "CHECK: a",
			opts: options{Defines: []string{"#N=1", "N=a"}}, want: "Global defines:2:19: error: " +
				"numeric variable with name 'N' already exists\nGlobal define #2: N=a\n                  ^"},
		{name: "failed define", checks: "CHECK: a",
			opts: options{Defines: []string{"#%x,N=M", "#N=1"}}, want: "undefined variable: M"},
		{name: "formats", checks: "CHECK: [[#%#.4X,N:]]\nCHECK: [[#N+1]] [[#%d,0-N]] [[@LINE+1]]", input: "0x00FF 0x0100 -255 3"},
		{name: "wide numbers", checks: "CHECK: [[#N:]]\nCHECK: [[#mul(N,N)-1]]",
			input: "18446744073709551616 340282366920938463463374607431768211455"},
		{name: "absurd number", checks: "CHECK: [[#N:]]", input: strings.Repeat("9", 100_001),
			want: "1 matched a number of more than 100000 digits"},
		{name: "across many lines", checks: "CHECK: a{{(.|[[:space:]])*}}z", input: "a" + strings.Repeat("b\n", 2_000_000) + "z"},
		{name: "functions", checks: "CHECK: [[#%d,div(-7,2)]] [[#min(010,9)]] [[#max(0b11,0x2)]]", input: "-3 8 3"},
		{name: "upper-case 0X", checks: "CHECK: [[#%#x,N:]]\nCHECK: [[#%u,N]]", input: "0XFF 255",
			opts: options{IgnoreCase: true}},
		{name: "negative unsigned", checks: "CHECK-NOT: [[#0-1]]", input: "a",
			want: "1 unable to substitute variable or numeric expression: overflow error"},
		{name: "empty input", checks: "CHECK-NOT: a", want: "input: input is empty"},
		{name: "empty input allowed", checks: "CHECK-NOT: a", opts: options{AllowEmpty: true}},
		{name: "unused prefix", checks: "A: a", input: "a",
			opts: options{Prefixes: []string{"A", "B"}}, want: "error: no check strings found with prefix 'B:'"},
		{name: "runaway back-reference", checks: "CHECK-NOT: {{(a*)*b\\1c}}", input: strings.Repeat("a", 60) + "b",
			want: "1 pattern is too complex to match against this input"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, verdict(check(t, c.checks, c.input, c.opts))); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

// These are large enough for the input to be indexed, and for the taken ranges to be split.
func TestLargeGroups(t *testing.T) {
	const n = 1500
	for _, directive := range []string{
		"CHECK-DAG: %[[VTHIS:.*]] = arith.addi %vLAST,", "CHECK-DAG: vTHIS =", "CHECK-DAG: addi", "CHECK-DAG: {{add|sub}}i",
	} {
		checks, input := workload(n, directive, true)
		filecheck.Expect(t, checks, input)
		last := checks[strings.LastIndex(checks, "\n"):]
		want := fmt.Sprint(n+1, " CHECK-DAG: expected string not found in input")
		if got := verdict(check(t, checks+last, input, options{})); got != want {
			t.Errorf("%s, once too often: got %q, want %q", directive, got, want)
		}
	}
}

func TestFailureIsPlacedInTheOriginalTexts(t *testing.T) {
	err := check(t, "CHECK: [[X:a]]\r\n  //  CHECK-NEXT:   b  [[X]]\r\n", "   a\r\n\r\n\t\tb   a\r\n", options{})
	failed, ok := errors.AsType[*filecheck.Error](err)
	if !ok {
		t.Fatalf("got %v, want a failed check", err)
	}
	at := func(offset, line, column int) filecheck.Position {
		return filecheck.Position{Offset: offset, Line: line, Column: column}
	}
	want := []filecheck.Failure{{
		Directive: filecheck.Directive{
			Kind: filecheck.Next, Prefix: "CHECK", Count: 1, Pattern: "b  [[X]]", Pos: at(22, 2, 7), PatternPos: at(36, 2, 21),
		},
		Reason:        filecheck.WrongLine,
		Message:       "CHECK-NEXT: is not on the line after the previous match",
		Searched:      filecheck.Range{Start: at(4, 1, 5), End: at(17, 4, 1)},
		Match:         filecheck.Range{Start: at(10, 3, 3), End: at(15, 3, 8)},
		Substitutions: []filecheck.Substitution{{Name: "X", Value: "a"}},
		Expected:      []filecheck.Part{{Text: "b "}, {Text: "a"}},
	}}
	if diff := cmp.Diff(want, failed.Failures); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestChecksAreSharedAndCancelled(t *testing.T) {
	checks, err := filecheck.Parse("checks", []byte("CHECK: [[#N:]]\nCHECK-NEXT: [[#N+1]]{{$}}"), options{})
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			if err := checks.Check(t.Context(), "input", fmt.Appendf(nil, "%d\n%d", i, i+i%2)); (err == nil) != (i%2 == 1) {
				t.Errorf("input %d: got %v", i, err)
			}
		})
	}
	group.Wait()

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := checks.Check(ctx, "input", []byte("1\n2")); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

type recordingTB struct {
	testing.TB
	errors []string
}

func (r *recordingTB) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func TestExpectRefusesSlips(t *testing.T) {
	for checks, want := range map[string]string{
		"CHECK: a\nCHECK-NXT: c":                             "did you mean CHECK-NEXT?",
		"// CHECK: a\nf() // CHECK c, %0":                    "has no colon",
		"CHECK: a\nOTHER-NOT: b":                             "[unused-prefix]",
		"CHECK: a\nCHECK\u2013NOT: b":                        "U+2013 only looks like '-'",
		"CHECK: a\nlint-allow: check-syntax\nCHECK-NXT: c":   "",
		"Check that a comes first.\nCHECK: a\nNOTE: b stays": "",
	} {
		recorder := &recordingTB{TB: t}
		filecheck.Expect(recorder, checks, "a b")
		if got := strings.Join(recorder.errors, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", checks, got, want)
		}
	}
}

func TestManyBackReferences(t *testing.T) {
	var defines, uses, words string
	for i := range 70 {
		defines += fmt.Sprintf("[[V%d:w[0-9]+]] ", i)
		uses += fmt.Sprintf("[[V%d]] ", i)
		words += fmt.Sprintf("w%d ", i)
	}
	checks := "CHECK: " + defines + uses + "."
	if err := check(t, checks, words+words+".", options{}); err != nil {
		t.Error(err)
	}
	if check(t, checks, words+strings.Replace(words, "w68", "w1", 1)+".", options{}) == nil {
		t.Error("a different word passed for the 69th variable")
	}
}

func TestExpectFailsTheTest(t *testing.T) {
	recorder := &recordingTB{TB: t}
	filecheck.Expect(recorder, "CHECK-NOT: b", "a b")
	filecheck.Expect(recorder, "no directives", "a b")
	want := []string{
		"checks:1:12: error: CHECK-NOT: excluded string found in input\nCHECK-NOT: b\n           ^\n" +
			"input:1:3: note: found here\na b\n  ^",
		"error: no check strings found with prefix 'CHECK:'",
	}
	if diff := cmp.Diff(want, recorder.errors); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestLargeInputIsCanonicalThroughout(t *testing.T) {
	const lines = 1 << 12
	filler := strings.Repeat("x", 300)
	checks := fmt.Sprintf("CHECK-COUNT-%d: a %s\nCHECK-NEXT: last line", lines, filler)
	for _, line := range []string{"a " + filler + "\n", "a \t " + filler + "\r\n"} {
		if err := check(t, checks, strings.Repeat(line, lines)+"last   line", options{}); err != nil {
			t.Errorf("lines like %.6q: %.200v", line, err)
		}
	}
}
