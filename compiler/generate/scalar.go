package generate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/num"
)

func isInt(t string) bool { return t[0] == 'i' }

// width is that of a scalar type. Index counts as 32 bits, so that programs suit either width.
func width(t string) int {
	if t == "index" {
		return 32
	}
	bits, _ := strconv.Atoi(strings.TrimLeft(t, "bfi"))
	return bits
}

func (g *generator) intType() string {
	if g.IntN(12) == 0 {
		return "i1"
	}
	return pick(g, g.ints...)
}

func (g *generator) literal(t string) string {
	bits := width(t)
	if !isInt(t) {
		f := map[string]num.Format{"f16": num.F16, "bf16": num.BF16, "f32": num.F32, "f64": num.F64}[t]
		return pick(g, f.Zero(false), f.Zero(true), num.FromFloat64(f, 1), num.FromFloat64(f, -1), num.FromFloat64(f, 2),
			num.FromFloat64(f, float64(g.IntN(200)-100)/8), f.Inf(false), f.NaN(false), f.Largest(true)).String()
	}
	one := num.NewInt(bits, 1)
	return pick(g, num.Zero(bits), num.Zero(bits), one, one, num.AllOnes(bits), num.MinSigned(bits), num.MaxSigned(bits),
		one.Shl(g.IntN(bits)), num.NewInt(bits, g.Int64N(20)), num.NewInt(bits, -g.Int64N(20)), num.NewInt(bits, g.Int64()),
	).Text(bits > 1)
}

func (g *generator) constant(t string, literal any) string {
	return g.temp("arith.constant %v : %s", literal, t)
}

// below returns a value of type t that is less than n as an unsigned number. n must fit t.
func (g *generator) below(t string, n int) string {
	if g.IntN(2) == 0 {
		return g.constant(t, g.IntN(n))
	}
	return g.temp("arith.remui %s, %s : %s", g.operand(t), g.constant(t, n), t)
}

// indexBelow is like below for an index, in a program that may have no other.
func (g *generator) indexBelow(n int) string {
	t := pick(g, g.ints...)
	if t == "index" || width(t) < 8 || g.IntN(2) == 0 {
		return g.below("index", n)
	}
	return g.temp("arith.index_cast %s : %s to index", g.below(t, n), t)
}

// divisor returns a value that is neither 0 nor -1.
func (g *generator) divisor(t string) string {
	if g.IntN(2) == 0 {
		return g.constant(t, pick(g, 1, 2, 3, -2, -3))
	}
	x := g.operand(t)
	next := g.temp("arith.addi %s, %s : %s", x, g.constant(t, 1), t)
	unsafe := g.temp("arith.cmpi ule, %s, %s : %s", next, g.constant(t, 1), t)
	return g.temp("arith.select %s, %s, %s : %s", unsafe, g.constant(t, 1), x, t)
}

func (g *generator) integerOp() {
	t := g.intType()
	switch kind := g.IntN(10); {
	case kind == 0 && t != "i1":
		g.define(t, "arith.%s %s, %s : %s", pick(g, "divsi", "divui", "remsi", "remui"), g.operand(t), g.divisor(t), t)
	case kind == 1 && t != "i1":
		g.define(t, "arith.%s %s, %s : %s", pick(g, "shli", "shrsi", "shrui"), g.operand(t), g.below(t, width(t)), t)
	default:
		name := pick(g, "addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui")
		g.define(t, "arith.%s %s, %s : %s", name, g.operand(t), g.operand(t), t)
	}
}

func (g *generator) rareOp() {
	t := pick(g, g.ints...)
	switch kind := g.IntN(4); {
	case kind == 0 || t == "index":
		g.define(t, "arith.%s %s, %s : %s", pick(g, "ceildivsi", "ceildivui", "floordivsi"), g.operand(t), g.divisor(t), t)
	case kind == 1:
		g.define(t, "math.%s %s : %s", pick(g, "ctlz", "cttz", "ctpop", "absi"), g.operand(t), t)
	case kind == 2:
		x, y, results := g.operand(t), g.operand(t), g.declare([]string{t, "i1"})
		g.line("%s = arith.addui_extended %s, %s : %s, i1", names(results), x, y, t)
		g.values = append(g.values, results...)
	default:
		x, y, results := g.operand(t), g.operand(t), g.declare([]string{t, t})
		g.line("%s = arith.%s %s, %s : %s", names(results), pick(g, "mulsi_extended", "mului_extended"), x, y, t)
		g.values = append(g.values, results...)
	}
}

func (g *generator) intPredicate() string {
	return pick(g, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
}

func (g *generator) comparison() {
	t := g.intType()
	g.define("i1", "arith.cmpi %s, %s, %s : %s", g.intPredicate(), g.operand(t), g.operand(t), t)
}

// condition returns an i1 that is seldom a constant.
func (g *generator) condition() string {
	if g.IntN(3) > 0 {
		g.comparison()
		return g.values[len(g.values)-1].name
	}
	return g.operand("i1")
}

func (g *generator) choice() {
	t := g.anyType()
	g.define(t, "arith.select %s, %s, %s : %s", g.condition(), g.operand(t), g.operand(t), t)
}

// resize returns an integer as another integer type.
func (g *generator) resize(v value, to string) string {
	name := "trunci"
	switch {
	case v.typ == to:
		return v.name
	case v.typ == "index" || to == "index":
		name = pick(g, "index_cast", "index_castui")
	case width(v.typ) < width(to):
		name = pick(g, "extsi", "extui")
	}
	return g.temp("arith.%s %s : %s to %s", name, v.name, v.typ, to)
}

func (g *generator) integerCast() {
	from, to := g.intType(), g.intType()
	v := value{g.resize(value{g.operand(from), from}, to), to}
	g.values = append(g.values, v)
	if g.IntN(2) == 0 {
		g.values = append(g.values, value{g.resize(v, from), from})
	}
}

func (g *generator) indexOp() {
	const t = "index"
	switch g.IntN(5) {
	case 0:
		name := pick(g, "divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs")
		g.define(t, "index.%s %s, %s", name, g.operand(t), g.divisor(t))
	case 1:
		g.define(t, "index.%s %s, %s", pick(g, "shl", "shrs", "shru"), g.operand(t), g.below(t, width(t)))
	case 2:
		g.define("i1", "index.cmp %s(%s, %s)", g.intPredicate(), g.operand(t), g.operand(t))
	default:
		name := pick(g, "add", "sub", "mul", "and", "or", "xor", "mins", "maxs", "minu", "maxu")
		g.define(t, "index.%s %s, %s", name, g.operand(t), g.operand(t))
	}
}

// floatOp leaves out what may give either of two results: the sign of a NaN, or maxnumf of zeros.
func (g *generator) floatOp() {
	t, other, n := pick(g, g.floats...), pick(g, g.floats...), pick(g, g.ints...)
	switch kind := g.IntN(10); {
	case kind == 0:
		g.define(t, "arith.negf %s : %s", g.operand(t), t)
	case kind == 1:
		predicate := pick(g, "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno")
		g.define("i1", "arith.cmpf %s, %s, %s : %s", predicate, g.operand(t), g.operand(t), t)
	case kind == 2 && n != "index":
		g.define(t, "arith.%s %s : %s to %s", pick(g, "sitofp", "uitofp"), g.operand(n), n, t)
	case kind == 3 && t != other:
		g.define(other, "arith.%s %s : %s to %s", map[bool]string{true: "extf", false: "truncf"}[t == "f32"], g.operand(t), t, other)
	case kind == 4 && n != "index" && width(n) >= 8:
		x := g.operand(t)
		for _, bound := range [][2]string{{"olt", "100.0"}, {"ogt", "-100.0"}} {
			limit := g.constant(t, bound[1])
			x = g.temp("arith.select %s, %s, %s : %s", g.temp("arith.cmpf %s, %s, %s : %s", bound[0], x, limit, t), x, limit, t)
		}
		g.define(n, "arith.fptosi %s : %s to %s", x, t, n)
	default:
		name := pick(g, "addf", "subf", "mulf", "divf", "maximumf", "minimumf")
		g.define(t, "arith.%s %s, %s : %s", name, g.operand(t), g.operand(t), t)
	}
}

// vectorOp prints its result.
func (g *generator) vectorOp() {
	elem := pick(g, "i8", "i32", "i64")
	t := fmt.Sprintf("vector<2x%s>", elem)
	vector := func() string {
		literal := func() string { return g.constant(t, fmt.Sprintf("dense<[%s, %s]>", g.literal(elem), g.literal(elem))) }
		if g.IntN(2) == 0 {
			return literal()
		}
		return g.temp("arith.select %s, %s, %s : %s", g.condition(), literal(), literal(), t)
	}
	result := g.temp("arith.%s %s, %s : %s", pick(g, "addi", "subi", "muli", "xori", "minsi", "maxui"), vector(), vector(), t)
	g.line("vector.print %s : %s", result, t)
}
