package generate

import "fmt"

// Affine operands must be symbols, and arithmetic on them must not overflow. So each is small, and
// is either made directly in the function or is a constant.

func (g *generator) symbol() string {
	if g.depth > 1 {
		return g.constant("index", g.IntN(40)-20)
	}
	if g.IntN(3) == 0 {
		return g.temp("affine.apply affine_map<()[s0, s1] -> (%s)>()[%s, %s]", g.affineExpr(1), g.symbol(), g.indexBelow(40))
	}
	return g.temp("arith.subi %s, %s : index", g.indexBelow(100), g.constant("index", 50))
}

func (g *generator) affineExpr(depth int) string {
	if depth == 0 {
		return pick(g, "s0", "s1", "s0", "s1", fmt.Sprint(g.IntN(20)-8))
	}
	left := g.affineExpr(depth - 1)
	switch g.IntN(3) {
	case 0:
		return fmt.Sprintf("(%s %s %s)", left, pick(g, "+", "-"), g.affineExpr(g.IntN(depth)))
	case 1:
		return fmt.Sprintf("(%s * %d)", left, g.IntN(9)-3)
	}
	return fmt.Sprintf("(%s %s %d)", left, pick(g, "floordiv", "ceildiv", "mod"), 1+g.IntN(8))
}

func (g *generator) affineOp() {
	name, exprs := pick(g, "apply", "apply", "min", "max"), g.affineExpr(1+g.IntN(3))
	if name != "apply" {
		exprs += ", " + g.affineExpr(g.IntN(3))
	}
	result, t := g.temp("affine.%s affine_map<()[s0, s1] -> (%s)>()[%s, %s]", name, exprs, g.symbol(), g.symbol()), pick(g, g.ints...)
	g.values = append(g.values, value{g.resize(value{result, "index"}, t), t})
}

func (g *generator) affineIf() {
	set := fmt.Sprintf("affine_set<()[s0, s1] : (%s %s 0)>", g.affineExpr(g.IntN(3)), pick(g, ">=", ">=", "=="))
	g.twoArms(fmt.Sprintf("affine.if %s()[%s, %s]", set, g.symbol(), g.symbol()), "affine.yield")
}

func (g *generator) affineFor() {
	upper := fmt.Sprint(g.IntN(maxTrips))
	if g.IntN(2) == 0 {
		upper = fmt.Sprintf("min affine_map<()[s0] -> (s0, %d)>()[%s]", maxTrips, g.symbol())
	}
	g.countedLoop("affine", fmt.Sprintf("%d to %s step %d", g.IntN(4)-2, upper, 1+g.IntN(3)))
}
