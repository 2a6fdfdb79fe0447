package generate

import (
	"fmt"
	"slices"
	"strings"
)

// nests writes loop nests over memrefs. Each tends to read what the one before it wrote.
type nests struct {
	*generator
	affine bool // the loops and the accesses are affine's, and not scf's and memref's
	extent int  // every loop stays below it, and no dimension of a whole buffer is less

	counters []counter
	symbol   counter
	produced array // what the last nest wrote
	// owned is the one element that an iteration of the enclosing parallel loop may write.
	owned      *element
	inParallel bool
}

// A counter is an index with the least and the greatest value that it can have.
type counter struct {
	name      string
	low, high int
	isSymbol  bool
}

// A subscript is an affine expression, in which each %s stands for a counter.
type subscript struct {
	format   string
	counters []counter
}

type element struct {
	array
	subscripts []subscript
}

func (g *generator) affineNests() { g.loopNests(true) }
func (g *generator) scfNests()    { g.loopNests(false) }

func (g *generator) loopNests(affine bool) {
	n := &nests{generator: g, affine: affine, extent: pick(g, 2, 4, 4, 5, 6, 8)}
	n.symbol = counter{g.unknownBelow(n.extent + 1), 0, n.extent, true}
	n.produced = g.arrayArgument(n.bufferType())
	if g.oneIn(2) { // passes trust allocations not to alias, and not arguments
		n.temporary()
	}
	parallel := 8
	if affine {
		parallel = 2
	}
	g.writeSome(2+g.IntN(4),
		statement{6, func() { n.nest(n.destination()) }},
		statement{4, n.temporary},
		statement{parallel, n.parallelLoop},
		statement{2, n.alias},
		statement{2, n.sideStatement},
		statement{2, n.reduction},
		statement{parallel / 2, n.tiledLoop},
		statement{parallel / 2, n.twinParallelLoops},
		statement{parallel / 4, n.scaledCounterLoop},
		statement{1, n.remappedTemporary},
	)
	n.nest(g.arrayArgument(n.produced.shaped(n.produced.shape...)))
}

func (n *nests) bufferType() array {
	rank := pick(n.generator, 0, 1, 1, 1, 1, 2, 2, 2, 2)
	if n.produced.name != "" && n.oneIn(2) {
		rank = n.produced.rank()
	} else if n.extent <= 4 && n.oneIn(8) {
		rank = 3
	}
	shape := mapped(upTo(rank), func(int) int { return n.extent + pick(n.generator, 0, 0, 0, 2) })
	return array{kind: memrefKind, elem: n.elem, shape: shape}
}

func (n *nests) anyBuffer() array {
	a, _ := n.findArray(func(array) bool { return n.oneIn(2) })
	if a.name == "" {
		return n.arrays[0]
	}
	return a
}

func (n *nests) destination() array {
	if n.oneIn(2) {
		return n.arrayArgument(n.bufferType())
	}
	return n.anyBuffer()
}

// temporary allocates a buffer, and writes all of it.
func (n *nests) temporary() {
	n.produced = n.filledBuffer(n.bufferType())
	n.arrays = append(n.arrays, n.produced)
}

// remappedTemporary passes values through a buffer whose layout is an affine map. Nothing else sees it.
func (n *nests) remappedTemporary() {
	t, dest := n.produced.shaped(n.extent, n.extent), n.destination()
	t.indexMap = "affine_map<(d0, d1) -> (" +
		pick(n.generator, "d1, d0", "d0 + 1, d1 * 2", "d0 * 8 + d1", "d0, d1 floordiv 2, d1 mod 2") + ")>"
	n.produced = n.filledBuffer(t)
	n.nest(dest)
}

func (n *nests) filledBuffer(t array) array {
	t.name = n.temp("memref.%s() : %v", pick(n.generator, "alloc", "alloc", "alloca"), t)
	t.root = t.name
	var fill func(dims []int)
	fill = func(dims []int) {
		if len(dims) == 0 {
			n.store(n.computed(), element{t, mapped(n.counters, itself)})
			return
		}
		n.loop(loopRange{"0", fmt.Sprint(dims[0]), 1, 0, dims[0] - 1}, func() { fill(dims[1:]) })
	}
	fill(t.shape)
	return t
}

// alias gives a buffer a second name.
func (n *nests) alias() {
	a := n.anyBuffer()
	switch kind := n.IntN(4); {
	case kind == 0 && a.rank() > 0:
		n.subview(a)
	case kind == 1:
		n.selectBuffer(a)
	case kind == 2 && a.strides == nil:
		n.collapseShape(a)
	default:
		n.hideLayout(a)
	}
	if view := n.arrays[len(n.arrays)-1]; view.isEmpty() {
		n.arrays = n.arrays[:len(n.arrays)-1]
	}
}

func itself(c counter) subscript { return subscript{"%s", []counter{c}} }

// subscript returns an index below size, for one dimension of an access.
func (n *nests) subscript(dim, size int) subscript {
	if len(n.counters) == 0 {
		return subscript{format: fmt.Sprint(n.IntN(size))}
	}
	c, other, k := n.counters[dim%len(n.counters)], pick(n.generator, n.counters...), 1+n.IntN(2)
	if c.high < size && (!n.styled(withIrregularAccess) || n.oneIn(2)) && !n.oneIn(10) {
		return itself(c)
	}
	choices := []struct {
		format    string
		counters  []counter
		low, high int
	}{
		{"%s", []counter{other}, other.low, other.high},
		{fmt.Sprint(n.IntN(size)), nil, 0, 0},
		{fmt.Sprintf("%%s + %d", k), []counter{c}, c.low + k, c.high + k},
		{fmt.Sprintf("%%s - %d", k), []counter{c}, c.low - k, c.high - k},
		{fmt.Sprintf("%d - %%s", size-1), []counter{c}, size - 1 - c.high, size - 1 - c.low},
		{"%s * 2", []counter{c}, c.low * 2, c.high * 2},
		{"%s + %s", []counter{c, other}, c.low + other.low, c.high + other.high},
		{"%s floordiv 2", []counter{c}, c.low / 2, c.high / 2},
		{"%s mod 2", []counter{c}, 0, 1},
		{"%s", []counter{n.symbol}, 0, n.symbol.high},
		{fmt.Sprintf("(%%s + %%s) mod %d", size), []counter{c, pick(n.generator, other, n.symbol)}, 0, size - 1},
	}
	for {
		if choice := pick(n.generator, choices...); choice.low >= 0 && choice.high < size {
			return subscript{choice.format, choice.counters}
		}
	}
}

func (n *nests) elementOf(a array) element {
	e := element{array: a}
	for dim, size := range a.shape {
		e.subscripts = append(e.subscripts, n.subscript(dim, size))
	}
	return e
}

// inline writes a subscript as affine.load takes it.
func (s subscript) inline() string {
	return fmt.Sprintf(s.format, mapped(s.counters, func(c counter) any {
		if c.isSymbol {
			return "symbol(" + c.name + ")"
		}
		return c.name
	})...)
}

// abstracted writes a subscript over dimensions and symbols. It returns their declaration, the
// expression, and the operands.
func (s subscript) abstracted() (inputs, expr, operands string) {
	var dims, symbols, dimValues, symbolValues []string
	expr = fmt.Sprintf(s.format, mapped(s.counters, func(c counter) any {
		if c.isSymbol {
			symbols, symbolValues = append(symbols, fmt.Sprint("s", len(symbols))), append(symbolValues, c.name)
			return symbols[len(symbols)-1]
		}
		dims, dimValues = append(dims, fmt.Sprint("d", len(dims))), append(dimValues, c.name)
		return dims[len(dims)-1]
	})...)
	const lists = "(%s)[%s]"
	return fmt.Sprintf(lists, commas(dims), commas(symbols)), expr, fmt.Sprintf(lists, commas(dimValues), commas(symbolValues))
}

// mapAndOperands writes a subscript, or several with commas between them, as a map that is applied.
func (s subscript) mapAndOperands() string {
	inputs, expr, operands := s.abstracted()
	return fmt.Sprintf("affine_map<%s -> (%s)>%s", inputs, expr, operands)
}

func (n *nests) applied(s subscript) string {
	if s.format == "%s" {
		return s.counters[0].name
	}
	return n.temp("affine.apply %s", s.mapAndOperands())
}

// address returns the dialect that accesses an element, and what follows the name of its operation.
func (n *nests) address(e element) (dialect, text string) {
	dialect, index := "affine", subscript.inline
	if !n.affine || n.styled(withSideStatements) && n.oneIn(16) {
		dialect, index = "memref", n.applied
	} else if n.oneIn(12) {
		index = n.applied
	}
	return dialect, fmt.Sprintf("%s[%s] : %v", e.name, commas(mapped(e.subscripts, index)), e.array)
}

func (n *nests) load(a array) string {
	e := n.elementOf(a)
	if n.owned != nil && a.mayAlias(n.owned.array) {
		e = *n.owned
	}
	dialect, text := n.address(e)
	return n.define(n.elem, "%s.load %s", dialect, text)
}

func (n *nests) store(scalar string, e element) {
	if n.inParallel && n.owned == nil {
		return
	}
	if n.inParallel {
		e = *n.owned
	}
	dialect, text := n.address(e)
	n.line("%s.store %s, %s", dialect, scalar, text)
}

// computed returns a scalar that most often depends on what the last nest wrote.
func (n *nests) computed() string {
	var parts []string
	if !n.oneIn(6) {
		parts = append(parts, n.load(n.produced))
	}
	if n.oneIn(2) {
		parts = append(parts, n.load(n.anyBuffer()))
	}
	if len(n.counters) > 0 && n.oneIn(5) {
		parts = append(parts, n.elemFromIndex(pick(n.generator, n.counters...).name))
	}
	return n.combineAll(parts...)
}

// nest writes loops that compute a buffer. With more loops than it has dimensions, they accumulate.
func (n *nests) nest(dest array) {
	var level func(left int)
	level = func(left int) {
		n.maybeSideStatement()
		if left > 0 {
			n.loop(n.someRange(), func() { level(left - 1) })
		} else if e := n.elementOf(dest); n.oneIn(3) {
			dialect, text := n.address(e)
			n.store(n.combine(n.elem, n.temp("%s.load %s", dialect, text), n.computed()), e)
		} else {
			n.store(n.computed(), e)
		}
		n.maybeSideStatement()
	}
	level(min(3, max(1, dest.rank()+pick(n.generator, 0, 0, 0, 1))))
	n.produced = dest
}

func (n *nests) maybeSideStatement() {
	if n.styled(withSideStatements) && len(n.counters) > 0 && n.oneIn(4) {
		n.sideStatement()
	}
}

// sideStatement writes something that a pass over the loops around it must take into account.
func (n *nests) sideStatement() {
	if n.depth > maxDepth {
		return
	}
	n.writeSome(1,
		statement{2, func() { n.store(n.operand(n.elem), n.elementOf(n.anyBuffer())) }},
		statement{2, func() { n.load(n.anyBuffer()) }},
		statement{2, n.conditional},
		statement{2, n.callOnBuffer},
		statement{1, n.copyBuffer},
		statement{1, n.reduction},
		statement{1, n.vectorAccess},
		statement{1, n.scratchCell},
		statement{1, n.guardedDivision},
	)
}

func (n *nests) conditional() {
	s := n.subscript(n.IntN(3), n.extent)
	s.format += fmt.Sprint(" - ", n.IntN(n.extent))
	if inputs, expr, operands := s.abstracted(); n.affine && !n.oneIn(4) {
		n.line("affine.if affine_set<%s : (%s %s 0)>%s {", inputs, expr, pick(n.generator, ">=", ">=", "=="), operands)
	} else {
		n.line("scf.if %s {", n.temp("arith.cmpi sge, %s, %s : index", n.applied(s), n.index(0)))
	}
	n.block(nil, func() { n.store(n.computed(), n.elementOf(n.anyBuffer())) })
}

// callOnBuffer calls a function that reads an element of a buffer, and may write one.
func (n *nests) callOnBuffer() {
	if n.inParallel {
		return
	}
	a, callee := n.anyBuffer(), n.fresh("@touch")
	at := commas(slices.Repeat([]string{"%at"}, a.rank()))
	lines := []string{
		fmt.Sprintf("func.func private %s(%%m: %v, %%x: %s) -> %[3]s {", callee, a, n.elem),
		fmt.Sprintf("%%at = arith.constant %d : index", n.IntN(slices.Min(append([]int{n.extent}, a.shape...)))),
		fmt.Sprintf("%%old = memref.load %%m[%s] : %v", at, a),
	}
	if !n.oneIn(3) {
		lines = append(lines, fmt.Sprintf("memref.store %%x, %%m[%s] : %v", at, a))
	}
	fmt.Fprintf(&n.helperText, "%s\n  return %%old : %s\n}\n", strings.Join(lines, "\n  "), n.elem)
	n.define(n.elem, "func.call %s(%s, %s) : (%v, %s) -> %[5]s", callee, a.name, n.operand(n.elem), a, n.elem)
}

func (n *nests) copyBuffer() {
	if !n.inParallel {
		n.copyInto(n.anyBuffer())
	}
}

// vectorAccess moves two adjacent elements at once.
func (n *nests) vectorAccess() {
	pair := func() (string, bool) {
		a := n.anyBuffer()
		last := a.rank() - 1
		if last < 0 || a.strides != nil || a.shape[last] < 2 {
			return "", false
		}
		e := n.elementOf(a.withSize(last, a.shape[last]-1))
		return fmt.Sprintf("%s[%s] : %v, vector<2x%s>", a.name, commas(mapped(e.subscripts, subscript.inline)), a, n.elem), true
	}
	from, canLoad := pair()
	to, canStore := pair()
	if n.affine && !n.inParallel && canLoad && canStore && n.elem != "i1" {
		n.line("affine.vector_store %s, %s", n.temp("affine.vector_load %s", from), to)
	}
}

// scratchCell passes a scalar through memory that lives for one iteration.
func (n *nests) scratchCell() {
	cell := array{kind: memrefKind, elem: n.elem, shape: []int{1}}
	cell.name = n.temp("memref.alloc() : %v", cell)
	dialect, text := n.address(element{cell, []subscript{{format: "0"}}})
	n.line("%s.store %s, %s", dialect, n.computed(), text)
	n.define(n.elem, "%s.load %s", dialect, text)
	if n.oneIn(2) {
		n.line("memref.dealloc %s : %v", cell.name, cell)
	}
}

// guardedDivision divides by the bound of a loop, inside it. Where that is 0, the loop does not run.
func (n *nests) guardedDivision() {
	n.loop(loopRange{"0", n.symbol.name, 1, 0, n.extent - 1}, func() {
		quotient := n.temp("arith.divui %s, %s : index", n.index(7), n.symbol.name)
		n.store(n.elemFromIndex(quotient), n.elementOf(n.anyBuffer()))
	})
}
