package affinemap_test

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

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// randomAffine is one expression over three dimensions and two symbols, in three forms.
type randomAffine struct {
	text  string          // as a user would write it
	raw   *affinemap.Expr // exactly that
	built *affinemap.Expr // through the simplifying operators
}

func affineLeafOf(e *affinemap.Expr) randomAffine { return randomAffine{e.String(), e, e} }

func (l randomAffine) apply(kind affinemap.Kind, r randomAffine) randomAffine {
	return randomAffine{
		fmt.Sprintf("(%s %s %s)", l.text, kind, r.text),
		affinemap.RawBinary(kind, l.raw, r.raw),
		affinemap.Binary(kind, l.built, r.built),
	}
}

func (l randomAffine) minus(r randomAffine) randomAffine {
	return l.apply(affinemap.KindAdd, r.apply(affinemap.KindMul, affineLeafOf(affinemap.Const(-1))))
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
		return affineLeafOf(affinemap.Const([]int64{1, 2, 2, 3, 4, 4, 6, 8, 16}[g.IntN(9)]))
	}
	if g.IntN(5) == 0 {
		return g.positive().apply(affinemap.Kind(g.IntN(2)), g.positive())
	}
	return affineLeafOf(affinemap.Symbol(g.IntN(2)))
}

func (g *affineGenerator) expr(depth int) randomAffine {
	if depth == 0 || g.IntN(8) == 0 {
		d, s, c := affinemap.Dim(g.IntN(3)), affinemap.Symbol(g.IntN(2)), affinemap.Const(g.Int64N(17)-8)
		return affineLeafOf([]*affinemap.Expr{d, d, s, c}[g.IntN(4)])
	}
	x := g.expr(depth - 1)
	switch g.IntN(13) {
	case 0, 1:
		return x.minus(g.expr(depth - 1))
	case 2, 3:
		return x.apply(affinemap.KindMul, g.positive())
	case 4:
		return g.positive().apply(affinemap.KindMul, x)
	case 5, 6, 7, 8:
		return x.apply(affinemap.KindMod+affinemap.Kind(g.IntN(3)), g.positive())
	case 9:
		q := g.positive()
		if g.IntN(2) == 0 {
			return x.minus(x.apply(affinemap.KindMod, q))
		}
		return g.expr(g.IntN(2)).apply(affinemap.KindAdd, x).minus(x.apply(affinemap.KindFloorDiv, q).apply(affinemap.KindMul, q))
	}
	return x.apply(affinemap.KindAdd, g.expr(depth-1))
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
		forms := []*affinemap.Expr{e.built, e.built.Simplify(), e.raw.Simplify()}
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
	leaves := []*affinemap.Expr{
		affinemap.Dim(0), affinemap.Symbol(0), affinemap.Const(-1), affinemap.Const(5),
		affinemap.Const(math.MaxInt64), affinemap.Const(math.MinInt64), affinemap.Const(1 << 62),
	}
	var expr func(depth int) randomAffine
	expr = func(depth int) randomAffine {
		if depth == 0 {
			return affineLeafOf(leaves[g.IntN(len(leaves))])
		}
		return expr(g.IntN(depth)).apply(affinemap.Kind(g.IntN(2)), expr(g.IntN(depth)))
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
	dim := affinemap.Bounds{Lower: -40, Upper: 40, HasLower: true, HasUpper: true}
	symbol := affinemap.Bounds{Lower: 1, HasLower: true}
	g := newAffineGenerator()
	for range 2000 {
		e := g.next().built
		b := e.Bounds(3, []affinemap.Bounds{dim, dim, dim, symbol, symbol})
		if v := ir.Must(e.Eval(g.point())); b.HasLower && v < b.Lower || b.HasUpper && v > b.Upper {
			t.Fatalf("%s can be %d, outside %+v", e, v, b)
		}
	}
}

// affineFromText reads an expression without simplifying it. Once its words are
// swapped for operators of the same precedence, it is a Go expression.
func affineFromText(text string) *affinemap.Expr {
	kinds := map[token.Token]affinemap.Kind{
		token.ADD: affinemap.KindAdd, token.SUB: affinemap.KindAdd, token.MUL: affinemap.KindMul,
		token.REM: affinemap.KindMod, token.QUO: affinemap.KindFloorDiv, token.SHR: affinemap.KindCeilDiv,
	}
	var convert func(ast.Expr) *affinemap.Expr
	convert = func(node ast.Expr) *affinemap.Expr {
		switch node := ast.Unparen(node).(type) {
		case *ast.BasicLit:
			return affinemap.Const(ir.Must(strconv.ParseInt(node.Value, 10, 64)))
		case *ast.Ident:
			if node.Name[0] == 'd' {
				return affinemap.Dim(int(node.Name[1] - '0'))
			}
			return affinemap.Symbol(int(node.Name[1] - '0'))
		case *ast.UnaryExpr:
			return convert(node.X).Neg()
		case *ast.BinaryExpr:
			rhs := convert(node.Y)
			if node.Op == token.SUB {
				rhs = rhs.Neg()
			}
			return affinemap.RawBinary(kinds[node.Op], convert(node.X), rhs)
		}
		panic("not an affine expression: " + text)
	}
	return convert(ir.Must(parser.ParseExpr(strings.NewReplacer("mod", "%", "floordiv", "/", "ceildiv", ">>").Replace(text))))
}

// differ reports whether a and b are seen to have different values.
func (g *affineGenerator) differ(a, b *affinemap.Expr) bool {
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
