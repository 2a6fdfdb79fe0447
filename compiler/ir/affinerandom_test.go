package ir_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// randomAffine is one expression over three dimensions and two symbols, in three forms.
type randomAffine struct {
	text  string         // as a user would write it
	raw   *ir.AffineExpr // exactly that
	built *ir.AffineExpr // through the simplifying operators
}

func affineLeafOf(e *ir.AffineExpr) randomAffine { return randomAffine{e.String(), e, e} }

func (l randomAffine) apply(kind ir.AffineKind, r randomAffine) randomAffine {
	return randomAffine{
		fmt.Sprintf("(%s %s %s)", l.text, kind, r.text),
		ir.RawAffineBinary(kind, l.raw, r.raw),
		ir.AffineBinary(kind, l.built, r.built),
	}
}

func (l randomAffine) minus(r randomAffine) randomAffine {
	return l.apply(ir.AffineKindAdd, r.apply(ir.AffineKindMul, affineLeafOf(ir.AffineConst(-1))))
}

type affineGenerator struct {
	*rand.Rand
	semiAffine bool
}

func newAffineGenerator() *affineGenerator {
	return &affineGenerator{Rand: rand.New(rand.NewPCG(1, 2))}
}

// positive returns a divisor: one that is positive whenever the symbols are.
func (g *affineGenerator) positive() randomAffine {
	if !g.semiAffine || g.IntN(2) == 0 {
		return affineLeafOf(ir.AffineConst([]int64{1, 2, 2, 3, 4, 4, 6, 8, 16}[g.IntN(9)]))
	}
	if g.IntN(5) == 0 {
		return g.positive().apply(ir.AffineKind(g.IntN(2)), g.positive())
	}
	return affineLeafOf(ir.AffineSymbol(g.IntN(2)))
}

func (g *affineGenerator) expr(depth int) randomAffine {
	if depth == 0 || g.IntN(8) == 0 {
		d, s, c := ir.AffineDim(g.IntN(3)), ir.AffineSymbol(g.IntN(2)), ir.AffineConst(g.Int64N(17)-8)
		return affineLeafOf([]*ir.AffineExpr{d, d, s, c}[g.IntN(4)])
	}
	x := g.expr(depth - 1)
	switch g.IntN(13) {
	case 0, 1:
		return x.minus(g.expr(depth - 1))
	case 2, 3:
		return x.apply(ir.AffineKindMul, g.positive())
	case 4:
		return g.positive().apply(ir.AffineKindMul, x)
	case 5, 6, 7, 8:
		return x.apply(ir.AffineKindMod+ir.AffineKind(g.IntN(3)), g.positive())
	case 9:
		q := g.positive()
		if g.IntN(2) == 0 {
			return x.minus(x.apply(ir.AffineKindMod, q))
		}
		return g.expr(g.IntN(2)).apply(ir.AffineKindAdd, x).minus(x.apply(ir.AffineKindFloorDiv, q).apply(ir.AffineKindMul, q))
	}
	return x.apply(ir.AffineKindAdd, g.expr(depth-1))
}

func (g *affineGenerator) next() randomAffine {
	g.semiAffine = g.IntN(2) == 0
	return g.expr(1 + g.IntN(4))
}

func (g *affineGenerator) point() (dims, symbols []int64) {
	return []int64{g.Int64N(81) - 40, g.Int64N(81) - 40, g.Int64N(81) - 40}, []int64{1 + g.Int64N(7), 1 + g.Int64N(7)}
}

func TestAffineSimplificationKeepsValues(t *testing.T) {
	g := newAffineGenerator()
	for range 5000 {
		e := g.next()
		forms := []*ir.AffineExpr{e.built, e.built.Simplify(), e.raw.Simplify()}
		for range 6 {
			dims, symbols := g.point()
			want := ir.Must(e.raw.Eval(dims, symbols))
			for _, form := range forms {
				got, err := form.Eval(dims, symbols)
				if err != nil || got != want {
					t.Fatalf("at %v%v, %s is %d, but %s is %d, %v", dims, symbols, e.text, want, form, got, err)
				}
				if d := form.LargestKnownDivisor(); got != 0 && (d == 0 || got%d != 0) {
					t.Fatalf("at %v%v, %s is %d, which %d does not divide", dims, symbols, form, got, d)
				}
			}
		}
	}
}

// Sums and products keep their wrapped value, however their constants overflow.
func TestAffineOverflowWraps(t *testing.T) {
	g := newAffineGenerator()
	leaves := []*ir.AffineExpr{
		ir.AffineDim(0), ir.AffineSymbol(0), ir.AffineConst(-1), ir.AffineConst(5),
		ir.AffineConst(math.MaxInt64), ir.AffineConst(math.MinInt64), ir.AffineConst(1 << 62),
	}
	var expr func(depth int) randomAffine
	expr = func(depth int) randomAffine {
		if depth == 0 {
			return affineLeafOf(leaves[g.IntN(len(leaves))])
		}
		return expr(g.IntN(depth)).apply(ir.AffineKind(g.IntN(2)), expr(g.IntN(depth)))
	}
	for range 5000 {
		e := expr(6)
		dims, symbols := g.point()
		if got, want := ir.Must(e.built.Simplify().Eval(dims, symbols)), ir.Must(e.raw.Eval(dims, symbols)); got != want {
			t.Fatalf("at %v%v, %s is %d, but simplifies to %d", dims, symbols, e.text, want, got)
		}
	}
}

func TestAffineBoundsHold(t *testing.T) {
	dim := ir.AffineBounds{Lower: -40, Upper: 40, HasLower: true, HasUpper: true}
	symbol := ir.AffineBounds{Lower: 1, HasLower: true}
	g := newAffineGenerator()
	for range 2000 {
		e := g.next().built
		b := e.Bounds(3, []ir.AffineBounds{dim, dim, dim, symbol, symbol})
		if v := ir.Must(e.Eval(g.point())); b.HasLower && v < b.Lower || b.HasUpper && v > b.Upper {
			t.Fatalf("%s can be %d, outside %+v", e, v, b)
		}
	}
}

// affineFromText reads an expression without simplifying it. Once its words are
// swapped for operators of the same precedence, it is a Go expression.
func affineFromText(text string) *ir.AffineExpr {
	kinds := map[token.Token]ir.AffineKind{
		token.ADD: ir.AffineKindAdd, token.SUB: ir.AffineKindAdd, token.MUL: ir.AffineKindMul,
		token.REM: ir.AffineKindMod, token.QUO: ir.AffineKindFloorDiv, token.SHR: ir.AffineKindCeilDiv,
	}
	var convert func(ast.Expr) *ir.AffineExpr
	convert = func(node ast.Expr) *ir.AffineExpr {
		switch node := ast.Unparen(node).(type) {
		case *ast.BasicLit:
			return ir.AffineConst(ir.Must(strconv.ParseInt(node.Value, 10, 64)))
		case *ast.Ident:
			if node.Name[0] == 'd' {
				return ir.AffineDim(int(node.Name[1] - '0'))
			}
			return ir.AffineSymbol(int(node.Name[1] - '0'))
		case *ast.UnaryExpr:
			return convert(node.X).Neg()
		case *ast.BinaryExpr:
			rhs := convert(node.Y)
			if node.Op == token.SUB {
				rhs = rhs.Neg()
			}
			return ir.RawAffineBinary(kinds[node.Op], convert(node.X), rhs)
		}
		panic("not an affine expression: " + text)
	}
	return convert(ir.Must(parser.ParseExpr(strings.NewReplacer("mod", "%", "floordiv", "/", "ceildiv", ">>").Replace(text))))
}

// differ reports whether a and b are seen to have different values.
func (g *affineGenerator) differ(a, b *ir.AffineExpr) bool {
	for range 200 {
		dims, symbols := g.point()
		if ir.Must(a.Eval(dims, symbols)) != ir.Must(b.Eval(dims, symbols)) {
			return true
		}
	}
	return false
}

// Wherever mlir-opt keeps an expression's value, we print what it prints.
func TestAffineFormsMatchMLIROpt(t *testing.T) {
	tool := testenv.Need(t, "mlir-opt-22")
	const opening = "affine_map<(d0, d1, d2)[s0, s1] -> ("
	g := newAffineGenerator()
	exprs := make([]randomAffine, 5000)
	var body strings.Builder
	for i := range exprs {
		exprs[i] = g.next()
		fmt.Fprintf(&body, "\"x.y\"() {m = %s%s)>} : () -> ()\n", opening, exprs[i].text)
	}
	for _, simplify := range []bool{false, true} {
		cmd := exec.Command(tool, "--allow-unregistered-dialect", "--mlir-print-local-scope")
		if simplify {
			cmd.Args = append(cmd.Args, "--affine-simplify-structures")
		}
		cmd.Stdin = strings.NewReader("func.func @f() {\n" + body.String() + "return\n}\n")
		out, err := cmd.CombinedOutput()
		printed := strings.Split(string(out), opening)[1:]
		if err != nil || len(printed) != len(exprs) {
			t.Fatalf("%v\n%.2000s", err, out)
		}
		for i, e := range exprs {
			want, _, _ := strings.Cut(printed[i], ")>")
			got := e.built
			if simplify {
				got = got.Simplify()
			}
			if got.String() != want && !g.differ(e.raw, affineFromText(want)) {
				t.Errorf("%s (simplify: %v)\n got %s\nwant %s", e.text, simplify, got, want)
			}
		}
	}
}
