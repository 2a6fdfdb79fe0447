package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Style is a set of choices that hold for a whole program. Most of its bits each allow one kind
// of statement: a program with few kinds repeats each more often, which finds more.
type Style uint32

// StyleBits is how many of a Style's bits have a meaning.
const StyleBits = 24

// statementBits is how many of them, from the lowest, allow kinds of statement.
const statementBits = 16

const (
	withFloats Style = 1 << (statementBits + iota)
	withOddTypes
	withDynamicSizes
	withEmptyRanges
	withIrregularAccess // subscripts other than a loop's own counter
	withIrregularBounds
	withSideStatements // loop nests are not perfect
	withDeclaredOps
)

func (g *generator) styled(s Style) bool { return g.style&s != 0 }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// A statement is one of the things that a theme can write. It may find nothing to work on.
type statement struct {
	weight int
	write  func()
}

// writeSome writes n statements, of the first kind or of those that the style allows.
func (g *generator) writeSome(n int, kinds ...statement) {
	var choices []func()
	for i, kind := range kinds {
		if i == 0 || g.styled(1<<(i%statementBits)) {
			choices = append(choices, slices.Repeat([]func(){kind.write}, kind.weight)...)
		}
	}
	for range n {
		pick(g, choices...)()
	}
}

// kernel is the state of a function that works on arrays. Its arguments and constants are made
// when a statement first needs them.
type kernel struct {
	style Style
	elem  string // the type of most elements

	helperText  strings.Builder // the functions and globals that it refers to
	entry       []definition    // its first operations
	args        []value
	indexNames  map[int]string
	dynamicSize string // the value of every dynamic size, once there is one

	arrays   []array // those that are visible
	onHeap   []array // what the function's own blocks have allocated
	consumed map[string]bool
	returned []value // besides what nothing consumes
}

// A definition is an operation with one result.
type definition struct{ name, text string }

// writeKernel writes @test around a body. It returns what the body leaves unused.
func (g *generator) writeKernel(body func()) {
	g.indexNames, g.consumed = map[int]string{}, map[string]bool{}
	g.ints, g.depth = []string{"i32", "index"}, 1
	g.chooseElem()
	for _, t := range []string{"index", "i32", g.elem} {
		g.values = append(g.values, g.argument(t))
	}
	arguments := len(g.values)
	body()
	results := append(g.returned, g.values[arguments:]...)
	for _, a := range g.arrays {
		if a.kind != memrefKind && !slices.Contains(g.args, a.value()) && (!g.consumed[a.name] || g.oneIn(8)) {
			results = append(results, a.value())
		}
	}
	if len(results) == 0 {
		g.line("return")
	} else {
		g.line("return %s", passed(results))
	}
	text := g.out.String()
	for _, d := range slices.Backward(g.entry) {
		if strings.Contains(text, d.name) {
			text = fmt.Sprintf("  %s = %s\n%s", d.name, d.text, text)
		}
	}
	g.out.Reset()
	fmt.Fprintf(&g.out, "%sfunc.func @test(%s) -> (%s) {\n%s}\n",
		&g.helperText, declared(g.args), types(results), text)
}

func (g *generator) chooseElem() {
	odd := g.styled(withOddTypes) && g.oneIn(2)
	switch {
	case g.styled(withFloats) && odd:
		g.elem = pick(g, "f16", "bf16", "f64")
	case g.styled(withFloats):
		g.elem = "f32"
	case odd:
		g.elem = pick(g, "i8", "i16", "i64", "i1", "index")
	default:
		g.elem = "i32"
	}
}

func (g *generator) argument(t string) value {
	g.args = append(g.args, value{g.fresh("%a"), t})
	return g.args[len(g.args)-1]
}

// atEntry writes an operation at the start of the function, where everything can see its result.
// It is left out if nothing uses it.
func (g *generator) atEntry(format string, args ...any) string {
	name := g.fresh("%e") + "_" // so that no name starts with another
	g.entry = append(g.entry, definition{name, fmt.Sprintf(format, args...)})
	return name
}

// index returns a size as a value. Equal sizes are one value, as they are after CSE.
func (g *generator) index(n int) string {
	if n == dynamic {
		return g.dynamicSize
	}
	if g.indexNames[n] == "" {
		g.indexNames[n] = g.atEntry("arith.constant %d : index", n)
	}
	return g.indexNames[n]
}

// unknownBelow returns an affine symbol from 0 up to n, which no pass can take for a constant.
func (g *generator) unknownBelow(n int) string {
	return g.atEntry("arith.remui %s, %s : index", g.args[0].name, g.index(n))
}

// position returns an index below a size, which must not be 0.
func (g *generator) position(size int) string {
	switch {
	case g.oneIn(3):
		return g.unknownBelow(size)
	case size == dynamic:
		return g.index(0)
	}
	return g.index(g.IntN(size))
}

func (g *generator) positions(shape []int) string { return commas(mapped(shape, g.position)) }

// unknownCondition returns an i1 that depends on the arguments.
func (g *generator) unknownCondition() string {
	return g.temp("arith.cmpi %s, %s, %s : index", pick(g, "eq", "ne", "ult"), g.unknownBelow(2+g.IntN(3)), g.index(1))
}

// combine applies arithmetic to two values of type t, which has the kernel's elements.
func (g *generator) combine(t, x, y string) string {
	if isInt(g.elem) {
		return g.temp("arith.%s %s, %s : %s", pick(g, "addi", "addi", "subi", "muli", "xori", "maxsi"), x, y, t)
	}
	return g.temp("arith.%s %s, %s : %s", pick(g, "addf", "addf", "subf", "mulf", "maximumf"), x, y, t)
}

// combineAll returns a scalar that depends on each of some others.
func (g *generator) combineAll(scalars ...string) string {
	if len(scalars) == 0 || g.oneIn(3) {
		scalars = append(scalars, g.operand(g.elem))
	}
	result := scalars[0]
	for _, next := range scalars[1:] {
		result = g.combine(g.elem, result, next)
	}
	return result
}

// reducer names an operation of arith whose result does not depend on the order of a reduction.
func (g *generator) reducer() string {
	if isInt(g.elem) {
		return pick(g, "addi", "addi", "muli", "andi", "ori", "maxsi", "minui")
	}
	return pick(g, "maximumf", "minimumf")
}

// elemFromIndex converts an index to the type of the elements.
func (g *generator) elemFromIndex(index string) string {
	if isInt(g.elem) {
		return g.resize(value{index, "index"}, g.elem)
	}
	return g.temp("arith.sitofp %s : i32 to %s", g.resize(value{index, "index"}, "i32"), g.elem)
}

// block writes the inside of a region and its closing brace. The caller has opened it.
func (g *generator) block(args []value, write func()) {
	g.depth++
	g.scope(args, write)
	g.depth--
	g.line("}")
}

func mapped[T, U any](list []T, f func(T) U) []U {
	result := make([]U, len(list))
	for i, each := range list {
		result[i] = f(each)
	}
	return result
}

func commas(parts []string) string { return strings.Join(parts, ", ") }

func numbers(list []int) string { return commas(mapped(list, strconv.Itoa)) }

// upTo returns 0, 1 and so on, below n.
func upTo(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

// selected returns the entries of a list at some positions.
func selected[T any](list []T, positions []int) []T {
	return mapped(positions, func(i int) T { return list[i] })
}

// subset returns some of the numbers below n, in order, and the rest.
func (g *generator) subset(n int) (chosen, rest []int) {
	for i := range n {
		if g.oneIn(2) {
			chosen = append(chosen, i)
		} else {
			rest = append(rest, i)
		}
	}
	return chosen, rest
}

// dimensionMap returns the affine map from n dimensions to some of them. A negative one stands for 0.
func dimensionMap(n int, results []int) string {
	name := func(dim int) string {
		if dim < 0 {
			return "0"
		}
		return fmt.Sprintf("d%d", dim)
	}
	return fmt.Sprintf("affine_map<(%s) -> (%s)>", commas(mapped(upTo(n), name)), commas(mapped(results, name)))
}
