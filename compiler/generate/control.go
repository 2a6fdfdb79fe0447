package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
)

const maxTrips = 6

// region writes the inside of a region that yields values of the given types.
func (g *generator) region(args []value, terminator string, yielded []string) {
	g.depth++
	g.scope(args, func() {
		g.statements(g.IntN(4))
		g.line("%s %s", terminator, passed(g.operands(yielded)))
	})
	g.depth--
}

func (g *generator) loopBody(write func()) {
	g.loops++
	write()
	g.loops--
}

// structured writes an operation that has results and regions. open starts its first line.
func (g *generator) structured(resultTypes []string, write func(open string)) {
	results := g.declare(resultTypes)
	write(names(results) + " =")
	g.line("}")
	g.values = append(g.values, results...)
}

func (g *generator) twoArms(header, terminator string) {
	yielded := g.someTypes(3)
	g.structured(yielded, func(open string) {
		g.line("%s %s -> (%s) {", open, header, strings.Join(yielded, ", "))
		g.region(nil, terminator, yielded)
		g.line("} else {")
		g.region(nil, terminator, yielded)
	})
}

func (g *generator) ifElse() { g.twoArms("scf.if "+g.condition(), "scf.yield") }

func (g *generator) indexSwitch() {
	yielded, selector := g.someTypes(2), g.indexBelow(4)
	g.structured(yielded, func(open string) {
		g.line("%s scf.index_switch %s -> %s", open, selector, strings.Join(yielded, ", "))
		for _, label := range g.Perm(4)[:g.IntN(3)] {
			g.line("case %d {", label)
			g.region(nil, "scf.yield", yielded)
			g.line("}")
		}
		g.line("default {")
		g.region(nil, "scf.yield", yielded)
	})
}

func assignments(args, initial []value) string {
	next := 0
	return joined(args, func(arg value) string {
		next++
		return arg.name + " = " + initial[next-1].name
	})
}

// countedLoop writes scf.for or affine.for, given what follows the counter's name.
func (g *generator) countedLoop(dialect, bounds string) {
	carried := g.someTypes(3)
	initial, args, counter := g.operands(carried), g.declare(carried), value{g.fresh("%i"), "index"}
	g.structured(carried, func(open string) {
		g.line("%s %s.for %s = %s iter_args(%s) -> (%s) {", open, dialect, counter.name, bounds, assignments(args, initial), types(args))
		g.loopBody(func() { g.region(append(args, counter), dialect+".yield", carried) })
	})
}

func (g *generator) forLoop() {
	g.countedLoop("scf", g.indexBelow(3)+" to "+g.indexBelow(maxTrips)+" step "+g.constant("index", 1+g.IntN(3)))
}

func (g *generator) whileLoop() {
	carried, forwarded := append(g.someTypes(2), "i32"), append(g.someTypes(3), "i32")
	initial := append(g.operands(carried[:len(carried)-1]), value{g.below("i32", maxTrips), "i32"})
	before, after := g.declare(carried), g.declare(forwarded)
	g.structured(forwarded, func(open string) {
		g.line("%s scf.while (%s) : (%s) -> (%s) {", open, assignments(before, initial), types(before), types(after))
		g.depth++
		g.loopBody(func() {
			g.scope(before, func() {
				left := before[len(before)-1]
				again := g.define("i1", "arith.cmpi sgt, %s, %s : i32", left.name, g.constant("i32", 0))
				g.statements(g.IntN(3))
				g.line("scf.condition(%s) %s", again, passed(append(g.operands(forwarded[:len(forwarded)-1]), left)))
			})
			g.outdented("} do {")
			g.outdented("^%s(%s):", g.fresh("body"), declared(after))
			g.scope(after, func() {
				g.statements(g.IntN(3))
				g.line("scf.yield %s", passed(append(g.operands(carried[:len(carried)-1]), g.decrement(after))))
			})
		})
		g.depth--
	})
}

// decrement counts down the last of a loop's values.
func (g *generator) decrement(values []value) value {
	return value{g.temp("arith.subi %s, %s : i32", values[len(values)-1].name, g.constant("i32", 1)), "i32"}
}

func (g *generator) outdented(format string, args ...any) {
	g.depth--
	g.line(format, args...)
	g.depth++
}

func (g *generator) edge(label string, values []value) string {
	return label + "(" + passed(values) + ")"
}

// diamond branches to two or three blocks that join again. They are often alike, for block merging.
func (g *generator) diamond() {
	entering, joining, join := g.someTypes(2), g.someTypes(2), g.fresh("^join")
	labels, edges := make([]string, 2+g.IntN(2)), []any{}
	for i := range labels {
		labels[i] = g.fresh("^arm")
		edges = append(edges, g.edge(labels[i], g.operands(entering)))
	}
	if len(labels) == 2 {
		g.line("cf.cond_br %s, %s, %s", g.condition(), edges[0], edges[1])
	} else {
		g.line("cf.switch %s : i32, [default: %s, 0: %s, 2: %s]", slices.Concat([]any{g.below("i32", 4)}, edges)...)
	}
	rng, seed := g.Rand, g.Uint64()
	for _, label := range labels {
		if rng.IntN(3) == 0 {
			seed++
		}
		g.Rand = rand.New(rand.NewPCG(seed, 0))
		args := g.declare(entering)
		g.outdented("%s(%s):", label, declared(args))
		g.loopBody(func() { // counts as a loop, to bound the nesting
			g.scope(args, func() {
				g.statements(g.IntN(3))
				g.line("cf.br %s", g.edge(join, g.operands(joining)))
			})
		})
	}
	g.Rand = rng
	g.startBlock(join, joining)
}

func (g *generator) startBlock(label string, argTypes []string) []value {
	args := g.declare(argTypes)
	g.outdented("%s(%s):", label, declared(args))
	g.values = append(g.values, args...)
	return args
}

// blockLoop writes a loop of blocks. What its header defines stays visible after it.
func (g *generator) blockLoop() {
	carried, leaving := g.someTypes(2), g.someTypes(2)
	header, body, exit := g.fresh("^header"), g.fresh("^body"), g.fresh("^exit")
	g.line("cf.br %s", g.edge(header, append(g.operands(carried), value{g.below("i32", maxTrips), "i32"})))
	args := g.startBlock(header, append(slices.Clone(carried), "i32"))
	g.loopBody(func() {
		g.statements(g.IntN(2))
		again := g.temp("arith.cmpi sgt, %s, %s : i32", args[len(carried)].name, g.constant("i32", 0))
		g.line("cf.cond_br %s, %s, %s", again, g.edge(body, args), g.edge(exit, g.operands(leaving)))
		g.scope(nil, func() {
			inner := g.startBlock(body, append(slices.Clone(carried), "i32"))
			g.statements(g.IntN(3))
			g.line("cf.br %s", g.edge(header, append(g.operands(carried), g.decrement(inner))))
		})
	})
	g.startBlock(exit, leaving)
}
