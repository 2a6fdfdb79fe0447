package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Feature is a set of things that a program may have, beyond arith's operations on integers.
type Feature uint

// The features.
const (
	Floats     Feature = 1 << iota // f32 and f64
	OddWidths                      // integers such as i3 and i65
	Index                          // values of type index, and the index dialect
	Rare                           // the extended, rounding-division and bit-counting operations
	Structured                     // scf's if, for, while and index_switch
	Branches                       // cf's branches, switches and loops
	Affine                         // affine's apply, min, max, if and for
	Calls
	Stack      // memref.alloca
	Heap       // memref.alloc, and views of memory
	MemRefArgs // memory that the caller sees
	Tensors
	Vectors

	All = 1<<iota - 1
)

// Program returns a module that mostly computes on scalars. It has no undefined behaviour and gives
// no poison, whatever its arguments, and it always ends. It leans towards the shapes that optimisers
// act on: constants at the edges of their types, repeated operands, operations that undo one
// another, and blocks that are alike.
func Program(seed uint64, features Feature) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	// A program with only some of the features repeats each more often, which finds more.
	for bit := Feature(1); bit <= All; bit <<= 1 {
		if features&bit != 0 && g.IntN(3) > 0 {
			g.features |= bit
		}
	}
	g.chooseTypes()
	if g.has(Calls) {
		for i := range 1 + g.IntN(2) {
			g.helpers = append(g.helpers, g.function("private ", fmt.Sprintf("helper%d", i), 4))
		}
	}
	g.function("", "test", 6+g.IntN(24))
	return g.out.String()
}

// A value is an SSA name with its type. A scalar's type is also its element's.
type value struct{ name, typ string }

type function struct {
	name            string
	inputs, results []string
}

type generator struct {
	*rand.Rand
	features Feature
	ints     []string // the integer types that this program uses, i1 apart
	floats   []string
	helpers  []function

	out    strings.Builder
	names  int
	depth  int     // of regions; 1 directly in a function
	loops  int     // how many are open, which multiply the steps
	values []value // the scalars that are visible
	memory []buffer

	kernel
}

func (g *generator) has(f Feature) bool { return g.features&f != 0 }

func pick[T any](g *generator, choices ...T) T { return oneOf(g.Rand, choices...) }

func (g *generator) chooseTypes() {
	ints := []string{"i8", "i16", "i32", "i32", "i64"}
	if g.has(OddWidths) {
		ints = append(ints, "i3", "i13", "i65")
	}
	g.ints = []string{pick(g, ints...), pick(g, ints...)}
	if g.has(Index) {
		g.ints = append(g.ints, "index")
	}
	if g.has(Floats) {
		g.floats = pick(g, []string{"f32"}, []string{"f64"}, []string{"f32", "f64"})
	}
}

func (g *generator) anyType() string {
	return pick(g, slices.Concat(g.ints, g.ints, g.floats, []string{"i1"})...)
}

func (g *generator) someTypes(most int) []string {
	types := make([]string, 1+g.IntN(most))
	for i := range types {
		types[i] = g.anyType()
	}
	return types
}

func (g *generator) line(format string, args ...any) {
	g.out.WriteString(strings.Repeat("  ", g.depth))
	fmt.Fprintf(&g.out, format+"\n", args...)
}

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprintf("%s%d", prefix, g.names)
}

// temp writes an operation with one result, which later statements will not choose.
func (g *generator) temp(format string, args ...any) string {
	name := g.fresh("%v")
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// define is like temp for a scalar of type t that later statements may use.
func (g *generator) define(t, format string, args ...any) string {
	name := g.temp(format, args...)
	g.values = append(g.values, value{name, t})
	return name
}

// declare makes up names for values of these types. They are not visible yet.
func (g *generator) declare(types []string) []value {
	values := make([]value, len(types))
	for i, t := range types {
		values[i] = value{g.fresh("%v"), t}
	}
	return values
}

func joined(values []value, text func(value) string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = text(v)
	}
	return strings.Join(parts, ", ")
}

func names(values []value) string { return joined(values, func(v value) string { return v.name }) }
func types(values []value) string { return joined(values, func(v value) string { return v.typ }) }
func declared(values []value) string {
	return joined(values, func(v value) string { return v.name + ": " + v.typ })
}
func passed(values []value) string { return names(values) + " : " + types(values) }

// operand returns a visible value of type t, more often a recent one, or else a new constant.
func (g *generator) operand(t string) string {
	for skip := g.IntN(3); g.IntN(5) > 0; skip = g.IntN(12) {
		found := ""
		for _, v := range slices.Backward(g.values) {
			if v.typ == t && skip >= 0 {
				found, skip = v.name, skip-1
			}
		}
		if found != "" {
			return found
		}
	}
	return g.constant(t, g.literal(t))
}

func (g *generator) operands(types []string) []value {
	values := make([]value, len(types))
	for i, t := range types {
		values[i] = value{g.operand(t), t}
	}
	return values
}

// scope runs write, and then hides the values and memory that it defined.
func (g *generator) scope(visible []value, write func()) {
	values, memory, arrays := len(g.values), len(g.memory), len(g.arrays)
	g.values = append(g.values, visible...)
	write()
	g.values, g.memory, g.arrays = g.values[:values], g.memory[:memory], g.arrays[:arrays]
}

func (g *generator) function(visibility, name string, size int) function {
	f := function{name, g.someTypes(4), g.someTypes(3)}
	args, chosen := g.declare(f.inputs), len(f.results)
	if visibility == "" {
		f.results = append(f.results, slices.Compact(slices.Clone(g.ints))...)
	}
	g.scope(args, func() {
		if visibility == "" && g.has(MemRefArgs) {
			for range 1 + g.IntN(2) {
				g.memory = append(g.memory, g.newBuffer())
				args = append(args, g.memory[len(g.memory)-1].value)
			}
		}
		g.line("func.func %s@%s(%s) -> (%s) {", visibility, name, declared(args), strings.Join(f.results, ", "))
		g.depth++
		g.statements(size)
		results := g.results(f.results[:chosen])
		for _, t := range f.results[chosen:] {
			results = append(results, g.checksum(t))
		}
		g.line("return %s", passed(results))
		g.depth--
		g.line("}")
	})
	return f
}

// results returns values that depend on several of those visible, so that little is dead.
func (g *generator) results(types []string) []value {
	results := g.operands(types)
	for i, r := range results {
		for _, v := range g.values[max(len(g.values)-6, 0):] {
			if isInt(r.typ) && isInt(v.typ) && v.name != r.name && g.IntN(2) == 0 {
				results[i].name = g.temp("arith.xori %s, %s : %s", results[i].name, g.resize(v, r.typ), r.typ)
			}
		}
	}
	return results
}

// checksum adds up most of the visible values of a type, so that a fault in any bit of one shows.
func (g *generator) checksum(t string) value {
	sum := g.operand(t)
	for _, v := range g.values {
		if v.typ == t && g.IntN(4) > 0 {
			sum = g.temp("arith.addi %s, %s : %s", sum, v.name, t)
		}
	}
	return value{sum, t}
}

const (
	maxDepth = 4
	maxLoops = 2
)

func (g *generator) statements(n int) {
	nest, loop := g.depth < maxDepth, g.depth < maxDepth && g.loops < maxLoops
	kinds := []struct {
		allowed bool
		weight  int
		write   func()
	}{
		{true, 16, g.integerOp},
		{true, 4, g.comparison},
		{true, 4, g.integerCast},
		{true, 3, g.choice},
		{g.has(Rare), 4, g.rareOp},
		{g.has(Floats), 8, g.floatOp},
		{g.has(Index), 3, g.indexOp},
		{g.has(Vectors), 2, g.vectorOp},
		{g.has(Tensors), 4, g.tensorOps},
		{g.has(Stack) && g.depth == 1 || g.has(Heap), 2, g.allocate},
		{g.has(Stack | Heap | MemRefArgs), 8, g.access},
		{g.has(Heap), 2, g.view},
		{len(g.helpers) > 0 && g.loops == 0, 2, g.call},
		{g.has(Affine), 3, g.affineOp},
		{g.has(Affine) && nest, 1, g.affineIf},
		{g.has(Affine) && loop, 2, g.affineFor},
		{g.has(Structured) && nest, 3, g.ifElse},
		{g.has(Structured) && nest, 1, g.indexSwitch},
		{g.has(Structured) && loop, 2, g.forLoop},
		{g.has(Structured) && loop, 2, g.whileLoop},
		{g.has(Branches) && g.depth == 1 && g.loops < maxLoops, 3, g.diamond},
		{g.has(Branches) && g.depth == 1 && g.loops < maxLoops, 2, g.blockLoop},
	}
	const mostWeight = 16
	for n > 0 {
		if kind := pick(g, kinds...); kind.allowed && g.IntN(mostWeight) < kind.weight {
			kind.write()
			n--
		}
	}
}

func (g *generator) call() {
	f := pick(g, g.helpers...)
	args, results := g.operands(f.inputs), g.declare(f.results)
	g.line("%s = func.call @%s(%s) : (%s) -> (%s)", names(results), f.name, names(args), types(args), types(results))
	g.values = append(g.values, results...)
}
