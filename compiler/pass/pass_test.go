package pass_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func nameOf(op *ir.Op) string { return op.Attr(ir.SymbolNameAttr).(*ir.StringAttr).Value }

var passes = pass.Registry{
	{
		Name:    "say",
		Options: []pass.Option{{Name: "word", Kind: pass.String, Default: "hi"}},
		Run: func(r *pass.Run, op *ir.Op) error {
			_, err := fmt.Fprintf(r.Stderr(), "%s %s;", r.String("word"), nameOf(op))
			return err
		},
	},
	{Name: "refuse", Run: func(_ *pass.Run, op *ir.Op) error { return op.PlainErrorf("no %s", nameOf(op)) }},
	{Name: "dawdle", Run: func(*pass.Run, *ir.Op) error { time.Sleep(100 * time.Microsecond); return nil }},
	{Name: "on-functions", On: pass.Functions},
	{Name: "on-func", On: "func.func"},
	{
		Name:    "inside",
		Options: []pass.Option{{Name: "do", Kind: pass.Steps, Default: "say"}},
		Run:     func(r *pass.Run, op *ir.Op) error { return r.RunPipeline(r.Pipeline("do"), op.Body().First()) },
	},
	{Name: "typed", Options: []pass.Option{
		{Name: "b", Kind: pass.Bool},
		{Name: "e", Kind: pass.Enum, Choices: []string{"x", "y"}},
		{Name: "i", Kind: pass.Int, List: true, Default: "1,2"},
		{Name: "p", Kind: pass.Nested, List: true},
		{Name: "u", Kind: pass.Uint},
	}},
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		" any ( refuse , a.b( say ) ) ":            "any(refuse,a.b(say{word=hi}))",
		"any(say{word='a b'},say{word={c d}})":     "any(say{word={a b}},say{word={c d}})",
		"any(typed)":                               "any(typed{b=false e=x i={1,2}  u=0})",
		"any(typed{b e=y i=-3 i={4,0x10} u=7})":    "any(typed{b=true e=y i={-3,4,16}  u=7})",
		"any(typed{i= p=a(refuse,dawdle),b(say)})": "any(typed{b=false e=x i={} p={a(refuse,dawdle),b(say{word=hi})} u=0})",
		"any(inside{do={say{word=x},refuse}})":     "any(inside{do=say{word=x},refuse})",
	} {
		for _, text := range []string{text, want} {
			if p, err := passes.Parse(text); err != nil || p.String() != want {
				t.Errorf("%s: got %v, %v; want %s", text, p, err, want)
			}
		}
	}
}

func TestParseErrors(t *testing.T) {
	deep := strings.Repeat("a(", 1000) + "say" + strings.Repeat(")", 1000)
	deepOptions := "any(" + strings.Repeat("inside{do=", 1000) + strings.Repeat("}", 1000) + ")"
	for text, want := range map[string]string{
		"say":                 "wrapped with the anchor operation type",
		"any(refuze)":         ":1:1: error: 'refuze' does not refer to a registered pass or pass pipeline; did you mean 'refuse'?",
		"any(say,)":           ":1:5: error: '' does not refer",
		"any(say{)":           ":1:4: error: missing closing '}'",
		"any(say))":           ":1:4: error: encountered extra closing ')'",
		"any(a(say)":          ":1:3: error: encountered unbalanced parentheses",
		"any(say{} say)":      ":1:7: error: expected ','",
		"any(say{wrd=1})":     "no such option wrd; did you mean 'word'?",
		"any(typed{u=-1})":    "for the --u option: '-1' value invalid",
		"any(typed{e=z})":     "Cannot find option named 'z'",
		"any(inside{do=zzz})": "'zzz' does not refer",
		"a.b(on-func)":        "restricted to 'func.func' on a PassManager intended to run on 'a.b'",
		deep:                  "nested more than 256 deep",
		deepOptions:           "nested more than 256 deep",
	} {
		if _, err := passes.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestAddNests(t *testing.T) {
	p := &pass.Pipeline{Anchor: "builtin.module"}
	if err := errors.Join(p.Add(nil, passes.Find("on-func"), ""), p.Add(nil, passes.Find("say"), "word=x")); err != nil {
		t.Fatal(err)
	}
	if want := "builtin.module(func.func(on-func),say{word=x})"; p.String() != want {
		t.Errorf("got %v, want %s", p, want)
	}
}

// transcript runs a pipeline, and returns all that it printed and reported.
func transcript(t *testing.T, text, pipeline string, config pass.Config) string {
	t.Helper()
	file, err := syntax.Parse([]byte(text), syntax.Config{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := passes.Parse(pipeline)
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	config.Stderr, config.Report = &log, func(d *ir.Diagnostic) { log.WriteString(d.Message + ";") }
	if err := p.Run(t.Context(), file.Op, config); err != nil {
		fmt.Fprintf(&log, "%d errors", len(ir.Diagnostics(err, ir.Loc{})))
	}
	return log.String()
}

const nest = "module @top { module @a { module @deep {} } module @b {} }"

func TestRun(t *testing.T) {
	for pipeline, want := range map[string]string{
		"any(say,builtin.module(builtin.module(say)))":          "hi top;hi deep;",
		"any(builtin.module(say),builtin.module(say{word=yo}))": "hi a;yo a;hi b;yo b;",
		"any(any(say),builtin.module(say{word=yo}))":            "hi a;hi b;yo a;yo b;",
		"any(any(on-functions),say)":                            "hi top;",
		"any(any(refuse,say),say)":                              "no a;no b;2 errors",
		"any(inside{do=say,refuse},say)":                        "hi a;no a;1 errors",
		"a.b(say)":                                              "can't run 'a.b' pass manager on 'builtin.module' op;1 errors",
		"any(on-func)":                                          "'builtin.module' op trying to schedule pass 'OnFuncPass' on an unsupported operation;1 errors",
		"builtin.module(say,on-functions)":                      "unable to schedule pass 'OnFunctionsPass' on a PassManager intended to run on 'builtin.module'!;1 errors",
	} {
		if got := transcript(t, nest, pipeline, pass.Config{}); got != want {
			t.Errorf("%s:\n got %s\nwant %s", pipeline, got, want)
		}
	}
}

func TestParallelOutputKeepsItsOrder(t *testing.T) {
	var text, want strings.Builder
	for i := range 50 {
		fmt.Fprintf(&text, "module @m%d {}\n", i)
		fmt.Fprintf(&want, "hi m%d;no m%[1]d;", i)
	}
	got := transcript(t, text.String(), "any(any(say,dawdle,refuse))", pass.Config{Timer: &pass.Timer{}})
	if diff := cmp.Diff(want.String()+"50 errors", got); diff != "" {
		t.Error(diff)
	}
}

func TestHooksWrapEachPass(t *testing.T) {
	bracket := func(r *pass.Run, _ *ir.Op, next func() error) error {
		_, _ = fmt.Fprintf(r.Stderr(), "<%s %t>", r.Def.Name, r.Outer() != nil)
		defer func() { _, _ = fmt.Fprint(r.Stderr(), "</>") }()
		return next()
	}
	veto := func(_ *pass.Run, op *ir.Op, next func() error) error {
		if err := next(); err != nil || op.Parent() == nil {
			return err
		}
		return errors.New("veto")
	}
	got := transcript(t, nest, "any(inside,say)", pass.Config{Hooks: []pass.Hook{bracket, veto}})
	if want := "<inside false><say true>hi a;veto;</></>1 errors"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("any(a.b(say{word='a b'}),typed{i=1,2 p=a(inside{do={say}})})")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := passes.Parse(text); err == nil && !strings.HasSuffix(p.Pretty(), ")") {
			t.Errorf("%q prints as %q", text, p.Pretty())
		}
	})
}
