package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A loopRange has bounds as affine.for takes them, and what its counter stays between.
type loopRange struct {
	lower, upper    string
	step, low, high int
}

func (n *nests) someRange() loopRange {
	r := loopRange{"0", strconv.Itoa(n.extent), 1, 0, n.extent - 1}
	if n.styled(withEmptyRanges) && n.oneIn(6) {
		r.low = n.IntN(n.extent)
		r.lower, r.upper = strconv.Itoa(r.low), strconv.Itoa(max(0, r.low+pick(n.generator, 0, 0, 1, -1)))
		return r
	}
	if !n.styled(withIrregularBounds) || n.oneIn(2) {
		return r
	}
	outer := n.symbol
	if len(n.counters) > 0 && n.oneIn(2) {
		outer = pick(n.generator, n.counters...)
	}
	switch n.IntN(7) {
	case 0:
		r.low, r.high = n.IntN(2), n.extent-1-n.IntN(2)
		r.lower, r.upper, r.high = strconv.Itoa(r.low), strconv.Itoa(r.high+1), max(r.low, r.high)
	case 1:
		r.upper = n.symbol.name
	case 2:
		r.lower = itself(outer).mapAndOperands()
	case 3, 4:
		r.upper = "min " + subscript{fmt.Sprintf("%d, %%s + %d", n.extent, n.IntN(3)), []counter{outer}}.mapAndOperands()
	case 5:
		r.lower = "max " + subscript{"0, %s - 2", []counter{outer}}.mapAndOperands()
	default:
		r.step = 2 + n.IntN(2)
	}
	if n.oneIn(6) {
		r.step = 2 + n.IntN(2)
	}
	return r
}

// bound turns a bound of affine.for into a value.
func (n *nests) bound(text string) string {
	if constant, err := strconv.Atoi(text); err == nil {
		return n.index(constant)
	}
	switch {
	case strings.HasPrefix(text, "%"):
		return text
	case strings.HasPrefix(text, "affine_map"):
		return n.temp("affine.apply %s", text)
	}
	return n.temp("affine.%s", text) // min or max
}

func (n *nests) dialect() string {
	if n.affine {
		return "affine"
	}
	return "scf"
}

// header returns the start of a sequential loop, and its counter.
func (n *nests) header(r loopRange) (string, counter) {
	c := counter{name: n.fresh("%i"), low: r.low, high: r.high}
	if n.affine {
		return fmt.Sprintf("affine.for %s = %s to %s step %d", c.name, r.lower, r.upper, r.step), c
	}
	return fmt.Sprintf("scf.for %s = %s to %s step %s", c.name, n.bound(r.lower), n.bound(r.upper), n.index(r.step)), c
}

func (n *nests) body(counters []counter, args []value, write func()) {
	outer := n.counters
	n.counters = slices.Concat(outer, counters)
	n.block(args, write)
	n.counters = outer
}

func (n *nests) loop(r loopRange, write func()) {
	header, c := n.header(r)
	n.line("%s {", header)
	n.body([]counter{c}, nil, write)
}

// reduction writes a loop that carries one or two scalars.
func (n *nests) reduction() {
	carried := slices.Repeat([]string{n.elem}, pick(n.generator, 1, 1, 2))
	initial, args, results := n.operands(carried), n.declare(carried), n.declare(carried)
	header, c := n.header(n.someRange())
	n.line("%s = %s iter_args(%s) -> (%s) {", names(results), header, assignments(args, initial), types(args))
	n.body([]counter{c}, nil, func() {
		n.maybeSideStatement()
		next := slices.Clone(args)
		if n.oneIn(4) {
			slices.Reverse(next)
		}
		if n.oneIn(2) {
			next[0].name = n.temp("arith.%s %s, %s : %s", n.reducer(), args[0].name, n.computed(), n.elem)
		} else {
			next[0].name = n.combineAll(args[0].name, n.computed())
		}
		n.line("%s.yield %s", n.dialect(), passed(next))
	})
	n.values = append(n.values, results...)
	if len(n.counters) > 0 {
		n.store(results[0].name, n.elementOf(n.anyBuffer()))
	}
}

// tiledLoop writes a loop over tiles, of which the last may be partial, around a loop over one tile.
func (n *nests) tiledLoop() {
	tile, whole := 2+n.IntN(2), n.symbol
	if n.oneIn(2) {
		whole.name = n.index(n.extent)
	}
	n.loop(loopRange{"0", whole.name, tile, 0, n.extent - 1}, func() {
		left := subscript{fmt.Sprintf("%d, %%s - %%s", tile), []counter{whole, n.counters[0]}}
		r := loopRange{"0", "min " + left.mapAndOperands(), 1, 0, min(tile, n.extent) - 1}
		if n.oneIn(2) {
			n.parallelOver([]loopRange{r})
		} else {
			n.loop(r, func() { n.store(n.computed(), n.elementOf(n.anyBuffer())) })
		}
	})
}

// scaledCounterLoop writes a loop that uses its counter only through a sum or a product.
func (n *nests) scaledCounterLoop() {
	operand := pick(n.generator, n.symbol.name, n.atEntry("arith.constant %d : index", n.IntN(5)-1))
	n.loop(n.someRange(), func() {
		scaled := n.temp("arith.%s %s, %s : index", pick(n.generator, "addi", "muli"), n.counters[0].name, operand)
		n.counters = nil
		e := n.elementOf(n.anyBuffer())
		dialect, text := n.address(e)
		n.store(n.combine(n.elem, n.temp("%s.load %s", dialect, text), n.elemFromIndex(scaled)), e)
	})
}

func (n *nests) someRanges() []loopRange {
	return mapped(upTo(pick(n.generator, 1, 1, 2)), func(int) loopRange { return n.someRange() })
}

func (n *nests) parallelLoop() { n.parallelOver(n.someRanges()) }

// twinParallelLoops writes a producer and a consumer with the same bounds.
func (n *nests) twinParallelLoops() {
	ranges := n.someRanges()
	for i, r := range ranges {
		if !n.affine {
			ranges[i].lower, ranges[i].upper = n.bound(r.lower), n.bound(r.upper)
		}
	}
	n.parallelOver(ranges)
	n.parallelOver(ranges)
}

// parallelOver writes a parallel loop that has no race: it writes only the element at its counters.
func (n *nests) parallelOver(ranges []loopRange) {
	counters := mapped(ranges, func(r loopRange) counter { return counter{name: n.fresh("%i"), low: r.low, high: r.high} })
	results := n.declare(slices.Repeat([]string{n.elem}, pick(n.generator, 0, 0, 0, 1, 1, 2)))
	if n.affine && n.elem == "index" { // which affine.parallel cannot reduce
		results = nil
	}
	reducers := mapped(results, func(value) string { return n.reducer() })
	outerOwned, nested := n.owned, n.inParallel
	if !nested {
		dest, ok := n.findArray(func(a array) bool { return a.rank() == len(ranges) && slices.Min(a.shape) >= n.extent })
		if !ok || n.oneIn(2) {
			dest = n.arrayArgument(n.produced.shaped(slices.Repeat([]int{n.extent}, len(ranges))...))
		}
		order := pick(n.generator, upTo(len(counters)), n.Perm(len(counters)))
		n.owned = &element{dest, mapped(selected(counters, order), itself)}
	}
	n.inParallel = true
	terminate := n.openParallel(ranges, counters, results, reducers)
	n.body(counters, nil, func() {
		if !nested {
			n.maybeSideStatement()
			if n.oneIn(6) {
				n.parallelLoop()
			}
			n.store(n.computed(), *n.owned)
		}
		terminate(mapped(results, func(value) value { return value{n.computed(), n.elem} }))
	})
	if !nested && len(n.counters) == 0 {
		n.produced = n.owned.array
	}
	n.owned, n.inParallel = outerOwned, nested
	n.values = append(n.values, results...)
}

// openParallel writes the first line of a parallel loop, and returns what writes its terminator.
func (n *nests) openParallel(ranges []loopRange, counters []counter, results []value, reducers []string) func([]value) {
	list := commas(mapped(counters, func(c counter) string { return c.name }))
	assigned := ""
	if len(results) > 0 {
		assigned = names(results) + " = "
	}
	if n.affine {
		return n.openAffineParallel(assigned+"affine.parallel ("+list+")", ranges, results, reducers)
	}
	lower := commas(mapped(ranges, func(r loopRange) string { return n.bound(r.lower) }))
	upper := commas(mapped(ranges, func(r loopRange) string { return n.bound(r.upper) }))
	steps := commas(mapped(ranges, func(r loopRange) string { return n.index(r.step) }))
	bounds := fmt.Sprintf("(%s) = (%s) to (%s) step (%s)", list, lower, upper, steps)
	if len(results) == 0 {
		n.line("scf.%s %s {", pick(n.generator, "parallel", "parallel", "forall"), bounds)
		return func([]value) {}
	}
	initial := n.operands(slices.Repeat([]string{n.elem}, len(results)))
	n.line("%sscf.parallel %s init (%s) -> (%s) {", assigned, bounds, names(initial), types(results))
	return func(reduced []value) {
		n.line("scf.reduce(%s) {", passed(reduced))
		for i, reducer := range reducers {
			if i > 0 {
				n.line("}, {")
			}
			pair := n.declare([]string{n.elem, n.elem})
			n.line("^bb0(%s):", declared(pair))
			n.line("scf.reduce.return %s : %s", n.temp("arith.%s %s : %s", reducer, names(pair), n.elem), n.elem)
		}
		n.line("}")
	}
}

func (n *nests) openAffineParallel(start string, ranges []loopRange, results []value, reducers []string) func([]value) {
	plain := func(bound string, otherwise int) string {
		if _, err := strconv.Atoi(bound); err == nil {
			return bound
		}
		return pick(n.generator, strconv.Itoa(otherwise), "symbol("+n.symbol.name+")")
	}
	lower := commas(mapped(ranges, func(r loopRange) string { return plain(r.lower, 0) }))
	upper := commas(mapped(ranges, func(r loopRange) string { return plain(r.upper, r.high+1) }))
	steps := numbers(mapped(ranges, func(r loopRange) int { return r.step }))
	start += fmt.Sprintf(" = (%s) to (%s) step (%s)", lower, upper, steps)
	if len(results) == 0 {
		n.line("%s {", start)
		return func([]value) {}
	}
	// Its own maxs and minu take no signless type.
	kinds := strings.NewReplacer("maxsi", "addi", "minui", "muli").Replace(commas(mapped(reducers, strconv.Quote)))
	n.line("%s reduce (%s) -> (%s) {", start, kinds, types(results))
	return func(reduced []value) { n.line("affine.yield %s", passed(reduced)) }
}
