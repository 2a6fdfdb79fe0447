package interp_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The interpreter has instructions of its own for the cheapest kernels, which must agree with them.
func TestInstructionsAgreeWithKernels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kernel := rapid.SampledFrom([]*num.IntBinary{num.Add, num.Sub, num.Mul, num.And, num.Or, num.Xor, num.Shl, num.LShr, num.SMin}).Draw(t, "kernel")
		width := rapid.IntRange(1, 70).Draw(t, "width")
		x, y := num.NewInt(width, rapid.Int64().Draw(t, "x")), num.NewInt(width, rapid.OneOf(rapid.Int64(), rapid.Int64Range(0, 70)).Draw(t, "y"))

		def := ir.UnregisteredDef("test.binary", nil)
		def.Eval = interp.IntBinary(kernel)
		args := new(ir.Region).AddBlock(ir.Int(width), ir.Int(width)).Args()
		op := ir.NewOp(def, ir.Loc{}, ir.Spec{Operands: args, Types: []ir.Type{ir.Int(width)}})
		m := interp.New(t.Context(), interp.Options{})
		var got interp.Value
		if err := m.Protect(func() { got = m.Eval(op, []interp.Value{interp.FromBits(x), interp.FromBits(y)})[0] }); err != nil {
			t.Fatal(err)
		}
		if want, fault := kernel.Eval(x, y, 0); got.Poison != fault.IsPoison() || !got.Poison && got.Int(width) != want {
			t.Fatalf("got %+v, want %v with %v", got, want, fault)
		}
	})
}

func TestComparisonsAgreeWithPredicates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		predicate := num.IntPredicate(rapid.IntRange(int(num.EQ), int(num.UGE)).Draw(t, "predicate"))
		width := rapid.IntRange(1, 64).Draw(t, "width")
		x, y := num.NewInt(width, rapid.Int64().Draw(t, "x")), num.NewInt(width, rapid.Int64().Draw(t, "y"))

		def := ir.UnregisteredDef("test.compare", nil)
		def.Eval = interp.IntCompare(func(*ir.Op) num.IntPredicate { return predicate })
		args := new(ir.Region).AddBlock(ir.Int(width), ir.Int(width)).Args()
		op := ir.NewOp(def, ir.Loc{}, ir.Spec{Operands: args, Types: []ir.Type{ir.I1}})
		m := interp.New(t.Context(), interp.Options{})
		var got interp.Value
		if err := m.Protect(func() { got = m.Eval(op, []interp.Value{interp.FromBits(x), interp.FromBits(y)})[0] }); err != nil {
			t.Fatal(err)
		}
		if want := interp.FromBool(predicate.Eval(x, y)); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}
