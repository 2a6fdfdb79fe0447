package compare_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// angleType is a number of degrees, in which whole turns do not count.
type angleType struct{ ir.TypeBase }

func (*angleType) Print(w *ir.Writer) { w.Str("!toy.angle") }

func (*angleType) MakeValue(_ *interp.Machine, random *rand.Rand) interp.Value {
	return interp.Value{Bits: random.Uint64N(360)}
}

func (*angleType) SameValue(before, after interp.Value) bool {
	return before.Bits%360 == after.Bits%360
}

func (*angleType) ShowValue(v interp.Value) string { return fmt.Sprint(v.Bits, " degrees") }

// turning returns a module whose function adds to an angle.
func turning(angle ir.Type, degrees uint64) *ir.Op {
	turn := &ir.OpDef{
		Name: fmt.Sprint("toy.turn", degrees), Operands: ir.Slots(ir.AnyType, "from"), Results: ir.Slots(ir.AnyType, "to"),
		Eval: interp.Do(func(x interp.Step) { x.Out(0, interp.Value{Bits: x.In(0).Bits + degrees}) }),
	}
	ir.NewDialect("toy", func(d *ir.Dialect) { d.Add(turn) }).Load()
	module := ir.NewModule(ir.Loc{})
	b := ir.AtEnd(module.Body(), ir.Loc{})
	function := fn.NewFunc(b, "f", []ir.Type{angle}, []ir.Type{angle})
	b.SetEnd(function.Region(0).AddBlock(angle))
	b.Do(fn.Return, b.NewAs(turn, angle, function.Body().Arg(0)))
	return module
}

func TestUsersOwnType(t *testing.T) {
	angle := ir.Unique(new(angleType))
	reference := compare.New(turning(angle, 90), compare.Options{})
	report, err := reference.Compare(t.Context(), turning(angle, 450))
	if err != nil || report.Outcome() != compare.Same || report.Functions[0].Inputs < 10 {
		t.Errorf("a further whole turn gives %v and %v", report, err)
	}
	report, err = reference.Compare(t.Context(), turning(angle, 91))
	if f := report.FirstDifferent(); err != nil || f == nil || !strings.HasSuffix(f.Difference.After, " degrees") {
		t.Errorf("a further degree gives %v and %v", report, err)
	}
}

func TestReferenceOutlivesAContext(t *testing.T) {
	module := parse(t, "func.func @f(%a: i32) -> i32 { return %a : i32 }")
	reference := compare.New(module, compare.Options{})
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if report, err := reference.Compare(canceled, module); err == nil || report.Outcome() != compare.Unknown {
		t.Errorf("a canceled comparison gives %v and %v", report, err)
	}
	if report, err := reference.Compare(t.Context(), module); err != nil || report.Outcome() != compare.Same {
		t.Errorf("the next gives %v and %v", report, err)
	}
}

func TestForeignOps(t *testing.T) {
	const id = `"gpu.thread_id"() : () -> index` + "\n"
	load := func(second string) *ir.Op {
		return parse(t, "func.func @f() -> index {\n%a = "+id+second+"return %a : index }")
	}
	for foreign, want := range map[bool]compare.Outcome{false: compare.Different, true: compare.Unknown} {
		report, err := compare.New(load("%b = "+id), compare.Options{ForeignOps: foreign}).Compare(t.Context(), load(""))
		if err != nil || report.Outcome() != want {
			t.Errorf("with ForeignOps %v, dropping an operation gives %v and %v", foreign, report, err)
		}
	}
}
