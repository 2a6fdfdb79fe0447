package affinemap_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// affineMapOf returns a map with simplified operators, as a parser would.
func affineMapOf(numDims, numSymbols int, results ...string) *affinemap.Map {
	var build func(*affinemap.Expr) *affinemap.Expr
	build = func(e *affinemap.Expr) *affinemap.Expr {
		if !e.IsBinary() {
			return e
		}
		return affinemap.Binary(e.Kind, build(e.LHS), build(e.RHS))
	}
	var exprs []*affinemap.Expr
	for _, text := range results {
		exprs = append(exprs, build(affineFromText(text)))
	}
	return affinemap.New(numDims, numSymbols, exprs...)
}

func affineExprOf(text string) *affinemap.Expr { return affineMapOf(3, 2, text).Results.At(0) }

func TestAffineForms(t *testing.T) {
	for _, c := range []struct{ text, built, simplified string }{
		{"4 + s0 + d0", "d0 + s0 + 4", "d0 + s0 + 4"},
		{"d0 - (d0 floordiv 4) * 4", "d0 mod 4", "d0 mod 4"},
		{"(d0 * 8 + d1) floordiv 4", "d0 * 2 + d1 floordiv 4", "d0 * 2 + d1 floordiv 4"},
		{"d1 + d0 * 2 - d1", "d1 + d0 * 2 - d1", "d0 * 2"},
		{"(d0 * 2 + 2) ceildiv 4", "(d0 * 2 + 2) ceildiv 4", "(d0 + 1) ceildiv 2"},
		{"(d0 * s0 + s0) floordiv s0", "(d0 * s0 + s0) floordiv s0", "d0 + 1"},
		{"(d0 - d0 mod s0) mod s0", "(d0 - d0 mod s0) mod s0", "0"},
		{"d0 floordiv 0 + d1 - d1", "d0 floordiv 0 + d1 - d1", "d0 floordiv 0 + d1 - d1"},
		{"9223372036854775807 + 5 + d0", "d0 + 9223372036854775807 + 5", "d0 - 9223372036854775804"},
		{"d0 * 9223372036854775807 * 4", "d0 * -4", "d0 * -4"},
		// mlir-opt crashes on the first of these, and changes the value of the others.
		{"(d0 * s0 + s0 ceildiv s0) ceildiv s0", "(d0 * s0 + s0 ceildiv s0) ceildiv s0", "(d0 * s0 + 1) ceildiv s0"},
		{"(d0 - d0 mod s0) floordiv s0", "(d0 - d0 mod s0) floordiv s0", "(d0 - d0 mod s0) floordiv s0"},
		{"d0 mod s0 + d0 * s0 + d0", "d0 mod s0 + d0 * s0 + d0", "d0 + d0 mod s0 + d0 * s0"},
		{
			"(s0 floordiv 2 + (s0 * 3) floordiv 2) floordiv s0",
			"(s0 floordiv 2 + (s0 * 3) floordiv 2) floordiv s0",
			"(s0 floordiv 2 + (s0 * 3) floordiv 2) floordiv s0",
		},
	} {
		e := affineExprOf(c.text)
		if diff := cmp.Diff([]string{c.built, c.simplified}, []string{e.String(), e.Simplify().String()}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.text, diff)
		}
	}
}

func TestAffineEvalAtTheExtremes(t *testing.T) {
	for _, c := range []struct {
		kind       affinemap.Kind
		l, r, want int64
		err        error
	}{
		{affinemap.KindFloorDiv, math.MinInt64, 3, -3074457345618258603, nil},
		{affinemap.KindCeilDiv, math.MinInt64, 3, -3074457345618258602, nil},
		{affinemap.KindCeilDiv, math.MaxInt64, 2, 1 << 62, nil},
		{affinemap.KindMod, math.MinInt64, math.MaxInt64, math.MaxInt64 - 1, nil},
		{affinemap.KindFloorDiv, math.MinInt64, -1, 0, affinemap.ErrOverflow},
		{affinemap.KindCeilDiv, 1, 0, 0, affinemap.ErrDivisionByZero},
		{affinemap.KindMod, 1, -2, 0, affinemap.ErrModulus},
	} {
		e := affinemap.Binary(c.kind, affinemap.Dim(0), affinemap.Symbol(0))
		if got, err := e.Eval([]int64{c.l}, []int64{c.r}); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%d %s %d = %d, %v; want %d, %v", c.l, c.kind, c.r, got, err, c.want, c.err)
		}
	}
}

func TestAffineExprsOfExponentialSize(t *testing.T) {
	e := affinemap.Dim(1)
	for range 200 {
		e = e.FloorDiv(affinemap.Const(2)).Add(e.CeilDiv(affinemap.Const(2)))
	}
	if !e.TooLarge() || e.UsesDim(0) || e.Simplify() != e {
		t.Error("want a too large expression, without d0, that Simplify leaves alone")
	}
	if got := ir.Must(e.ShiftDims(-1, 1).Eval([]int64{77}, nil)); got != 77 {
		t.Errorf("got %d, want 77", got)
	}
}

func TestAffineMapOperations(t *testing.T) {
	m := affineMapOf(3, 2, "d2 + s1", "d2 + s1", "s1 * 2")
	folded := ir.Must(m.PartialFold(func(input int) (int64, bool) { return 5, input == 4 }))
	for want, got := range map[string]*affinemap.Map{
		"(d0, d1, d2) -> (d1, d2)":                    affinemap.MinorIdentity(3, 2),
		"() -> (1, -2)":                               affinemap.OfConstants(1, -2),
		"(d0, d1, d2)[s0, s1] -> (d2 + s1, s1 * 2)":   m.RemoveDuplicateResults(),
		"(d0, d1, d2)[s0, s1] -> (d2 + s1, 10)":       folded.SubMap(0, 2),
		"(d0)[s0, s1] -> (d0 * s1 + s0)":              affineMapOf(1, 1, "d0 + s0").Compose(affineMapOf(1, 1, "d0 * s0")),
		"(d0, d1)[s0, s1] -> (s0, d1 + s1)":           affinemap.Concat(affineMapOf(1, 1, "s0"), affineMapOf(2, 1, "d1 + s0")),
		"(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1 * 4)": affinemap.OfStrides([]int64{ir.Dynamic, 4}, ir.Dynamic),
	} {
		want = "affine_map<" + want + ">"
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	zero := affineMapOf(2, 0, "d1", "0")
	got := []bool{zero.IsProjectedPermutation(true), zero.IsProjectedPermutation(false), zero.IsIdentity(), affinemap.Identity(2).IsPermutation()}
	if diff := cmp.Diff([]bool{true, false, false, true}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAffineStridesAndOffset(t *testing.T) {
	for text, want := range map[string][]int64{
		"d0 * 8 + d1 + 3":    {8, 1, 3},
		"(d0 + 1) * s0 + d1": {ir.Dynamic, 1, ir.Dynamic},
		"d1 * 2":             {0, 2, 0},
		"d0 floordiv 2 + d1": nil,
	} {
		strides, offset, ok := affineMapOf(2, 1, text).StridesAndOffset()
		if ok {
			strides = append(strides, offset)
		}
		if diff := cmp.Diff(want, strides); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestAffineBounds(t *testing.T) {
	between := func(lower, upper int64) affinemap.Bounds {
		return affinemap.Bounds{Lower: lower, Upper: upper, HasLower: true, HasUpper: true}
	}
	for text, want := range map[string]affinemap.Bounds{
		"(10 - d0 * 2) floordiv 4": between(-1, 0),
		"d0 mod 4":                 between(0, 2),
		"d0 mod 5":                 between(0, 4),
		"d0 * 9223372036854775807": {},
	} {
		if got := affineExprOf(text).Bounds(1, []affinemap.Bounds{between(4, 6)}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAffineExprsWithOperands(t *testing.T) {
	var w ir.Writer
	affinemap.WriteExprs(&w, affineMapOf(1, 1, "d0 - s0 * 2", "7").Results.Slice(), 1, func(input int) { w.Byte('%').Int(int64(input)) })
	if got, want := w.String(), "%0 - symbol(%1) * 2, 7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkAffineSimplify(b *testing.B) {
	e := affineExprOf("(d0 * 6 + d1 * 2 + s0 * 4) mod 8 + d1 floordiv 4 - d0")
	for b.Loop() {
		e.Simplify()
	}
}
