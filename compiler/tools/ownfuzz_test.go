package tools_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/fuzz"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

var increment = &ir.OpDef{
	Name:     "count.increment",
	Operands: []ir.Slot{ir.One("input", ir.OnlyI32)},
	Results:  []ir.Slot{ir.One("result", ir.OnlyI32)},
	Traits:   ir.Pure,
	Format:   "$input attr-dict",
	Eval:     interp.Do(func(x interp.Step) { x.OutInt(0, x.Int(0)+1) }),
}

var counting = ir.NewDialect("count", func(d *ir.Dialect) { d.Add(increment) })

// firstIncrement returns a pass that damages the first increment of a module.
func firstIncrement(name string, damage func(op *ir.Op) error) *pass.Def {
	return &pass.Def{Name: name, Run: func(_ *pass.Run, root *ir.Op) error {
		for op := range root.All() {
			if op.Is(increment) {
				return damage(op)
			}
		}
		return nil
	}}
}

func TestFuzzingADialectOfYourOwn(t *testing.T) {
	compiler := tools.Standard()
	compiler.Dialects = append(compiler.Dialects, counting)
	compiler.Passes = append(compiler.Passes,
		firstIncrement("skip", func(op *ir.Op) error { op.ReplaceUses(op.Operand(0)); return nil }),
		firstIncrement("retype", func(op *ir.Op) error { op.Result(0).SetType(ir.I8); return nil }),
		firstIncrement("crash", func(*ir.Op) error { panic("out of fingers") }),
		firstIncrement("refuse", func(*ir.Op) error { return errors.New("too large") }))
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--count=5 -- --canonicalize", 0, "5 passed, 0 refused"},
		{"--count=5 -- --skip", 1, "before: returns"},
		{"--count=5 -- --retype", 1, "the output is not valid"},
		{"--count=5 -- --crash", 1, "out of fingers"},
		{"--count=5 -- --refuse", 2, "too large"},
		{"--count=5 -- --no-such-pass", 2, "no-such-pass"},
		{"--count=0 -- --cse", 2, "no program was tried"},
		{"", 2, "positional"},
	} {
		var output strings.Builder
		call := &tool.Call{Name: "fuzz", Args: strings.Fields(c.args), Stdout: &output, Stderr: &output}
		status := fuzz.Tool(compiler, counting)(t.Context(), call)
		if status != c.status || !strings.Contains(output.String(), c.want) {
			t.Errorf("%s: status %d; want %d and %q in:\n%s", c.args, status, c.status, c.want, &output)
		}
		if c.status == 1 && strings.Count(output.String(), "= count.increment") != 1 {
			t.Errorf("%s: the program is not reduced:\n%s", c.args, &output)
		}
	}
}
