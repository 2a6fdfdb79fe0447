package simulation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// generator writes a function of i16 values whose behaviour is defined for all arguments.
type generator struct {
	*rand.Rand
	text     strings.Builder
	names    int
	memories []string
}

// randomProgram returns @top, with its calls. It has memref arguments or else calls that overlap.
func randomProgram(rng *rand.Rand, withMemory bool) string {
	g := &generator{Rand: rng}
	values, args := []string{"%a", "%b"}, []string{"%a: i16", "%b: i16"}
	calls := 4
	if withMemory {
		calls = 1
		for i := range 1 + g.IntN(3) {
			name := "%m" + strconv.Itoa(i)
			args = slices.Insert(args, g.IntN(len(args)+1), name+": memref<4xi16>")
			if g.IntN(4) > 0 { // the others stay unused
				g.memories = append(g.memories, name)
			}
		}
	}
	for range calls {
		g.text.WriteString("// CALL: top")
		for _, arg := range args {
			g.text.WriteString(" " + g.number())
			if strings.Contains(arg, "memref") {
				fmt.Fprintf(&g.text, ",%s,%s,%s", g.number(), g.number(), g.number())
			}
		}
		g.text.WriteString("\n")
	}
	g.printf("func.func @top(%s) -> (i16, i16) {", strings.Join(args, ", "))
	if withMemory && g.IntN(2) == 0 {
		local := g.define("memref.alloca() : memref<4xi16>")
		for i := range 4 {
			g.printf("memref.store %s, %s[%s] : memref<4xi16>", g.oneOf(values...), local, g.define("arith.constant %d : index", i))
		}
		g.memories = append(g.memories, local)
	}
	values = g.statements(values, 6, 2)
	g.printf("return %s, %s : i16, i16\n}", values[len(values)-1], g.recent(values))
	return g.text.String()
}

func (g *generator) number() string { return strconv.Itoa(g.IntN(2000) - 1000) }

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) name() string {
	g.names++
	return "%v" + strconv.Itoa(g.names)
}

func (g *generator) define(format string, args ...any) string {
	name := g.name()
	g.printf("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// recent prefers the newer values, so that few are dead.
func (g *generator) recent(values []string) string {
	return values[max(g.IntN(len(values)), g.IntN(len(values)))]
}

func (g *generator) masked(v string, mask int) string {
	return g.define("arith.andi %s, %s : i16", v, g.define("arith.constant %d : i16", mask))
}

func (g *generator) index(v string) string {
	return g.define("arith.index_cast %s : i16 to index", g.masked(v, 3))
}

func (g *generator) condition(values []string) string {
	return g.define("arith.cmpi %s, %s, %s : i16", g.oneOf("ne", "slt", "sge", "ult", "ugt"), g.recent(values), g.oneOf(values...))
}

func (g *generator) statements(values []string, count, depth int) []string {
	values = slices.Clone(values)
	for range count {
		values = append(values, g.statement(values, depth))
	}
	return values
}

func (g *generator) body(values []string, depth int) {
	values = g.statements(values, 1+g.IntN(3), depth-1)
	g.printf("scf.yield %s : i16\n}", values[len(values)-1])
}

func (g *generator) statement(values []string, depth int) string {
	x, y := g.recent(values), g.oneOf(values...)
	switch kind := g.IntN(12); {
	case kind < 2 && depth > 0:
		result := g.define("scf.if %s -> i16 {", g.condition(values))
		g.body(values, depth)
		g.printf("else {")
		g.body(values, depth)
		return result
	case kind < 4 && depth > 0:
		carried := g.name()
		result := g.define("scf.for %s = %s to %s step %s iter_args(%s = %s) -> i16 {", g.name(),
			g.define("arith.constant 0 : index"), g.index(y), g.define("arith.constant 1 : index"), carried, x)
		g.body(append(slices.Clone(values), carried), depth)
		return result
	case kind < 8 && len(g.memories) > 0:
		memory := g.oneOf(g.memories...)
		old := g.define("memref.load %s[%s] : memref<4xi16>", memory, g.index(y))
		if g.IntN(3) > 0 {
			g.printf("memref.store %s, %s[%s] : memref<4xi16>", x, memory, g.index(g.oneOf(values...)))
		}
		return old
	case kind == 8:
		divisor := g.define("arith.ori %s, %s : i16", g.masked(y, -2), g.define("arith.constant 2 : i16")) // neither 0 nor -1
		return g.define("arith.%s %s, %s : i16", g.oneOf("divsi", "divui", "remsi", "remui"), x, divisor)
	case kind == 9:
		return g.define("arith.%s %s, %s : i16", g.oneOf("shli", "shrsi", "shrui"), x, g.masked(y, 7))
	case kind == 10:
		return g.define("arith.select %s, %s, %s : i16", g.condition(values), x, y)
	}
	return g.define("arith.%s %s, %s : i16", g.oneOf("addi", "subi", "muli", "xori", "ori", "maxsi", "minui"), x, y)
}
