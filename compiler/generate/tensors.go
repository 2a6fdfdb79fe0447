package generate

import (
	"fmt"
	"slices"
)

// tensors writes slices, pads and reshapes, and the updates in place that bufferization must order.
func (g *generator) tensors() {
	g.allowDynamicSizes(tensorKind)
	g.tensorStatements(3 + g.IntN(7))
}

func (g *generator) tensorStatements(n int) {
	some := func(least int) array { return g.someArray(tensorKind, least, 4) }
	g.writeSome(n,
		statement{4, func() { g.updated(some(0)) }},
		statement{4, func() { g.extractSlice(some(1)) }},
		statement{3, func() { g.pad(some(1)) }},
		statement{2, func() { g.expandShape(some(0)) }},
		statement{2, func() { g.collapseShape(some(1)) }},
		statement{2, func() { g.concat(some(1)) }},
		statement{2, func() { g.extractElement(some(0)) }},
		statement{2, func() { g.generateTensor(some(1)) }},
		statement{2, func() { g.chosenArray(some(0), g.nextTensor) }},
		statement{3, func() { g.carriedArray(some(0), g.nextTensor) }},
		statement{2, func() { g.rowByRow(some(1)) }},
		statement{2, func() { g.genericOn(some(0)) }},
		statement{1, func() { g.throughDynamicType(some(1)) }},
		statement{1, func() { g.callOnTensor(some(1)) }},
		statement{2, func() { g.carriedArray(some(1), g.updatedInParts) }},
	)
}

func (g *generator) nextTensor(a array) array {
	if g.depth < maxDepth {
		g.tensorStatements(g.IntN(2))
	}
	if g.oneIn(4) {
		return g.sameTyped(a)
	}
	return g.updated(a)
}

// updatedInParts reads, changes and writes back parts of a tensor, which may overlap.
func (g *generator) updatedInParts(a array) array {
	if a.isEmpty() {
		return a
	}
	for range 1 + g.IntN(2) {
		w := g.window(a.shape)
		part := a.shaped(selected(w.sizes, w.kept)...)
		part.name = g.temp("tensor.extract_slice %s%s : %v to %v", a.name, w.text, a, part)
		sum := g.combine(part.String(), part.name, g.argument(part.String()).name)
		a.name = g.temp("tensor.insert_slice %s into %s%s : %v into %v", sum, a.name, w.text, part, a)
	}
	return a
}

// updated returns a tensor that differs from a in some of its elements.
func (g *generator) updated(a array) array {
	g.consumed[a.name] = true
	switch kind := g.IntN(8); {
	case kind < 2 && !a.isEmpty():
		return g.defineArray(a, "tensor.insert %s into %s[%s] : %v", g.operand(a.elem), a.name, g.positions(a.shape), a)
	case kind < 5 && a.rank() > 0 && !a.isEmpty() && g.depth <= maxDepth:
		w := g.window(a.shape)
		part := a.shaped(selected(w.sizes, w.kept)...)
		switch g.IntN(4) {
		case 0:
			part = g.arrayOf(part)
		case 1:
			part = g.output(part, true)
		default:
			part.name = g.temp("tensor.extract_slice %s%s : %v to %v", g.sameTyped(a).name, w.text, a, part)
			part = g.updated(part)
			g.consumed[part.name] = true
		}
		return g.defineArray(a, "tensor.insert_slice %s into %s%s : %v into %v", part.name, a.name, w.text, part, a)
	case kind == 5 && a.rank() > 0 && !a.isEmpty():
		return g.transferWrite(g.transferRead(g.sameTyped(a)), a)
	case kind == 6:
		return g.fill(a)
	}
	return g.defineArray(a, "linalg.copy ins(%s : %v) outs(%s : %[2]v) -> %[2]v", g.arrayOf(a).name, a, a.name)
}

func (g *generator) extractSlice(a array) {
	if a.isEmpty() { // no offset is in bounds
		return
	}
	w := g.window(a.shape)
	part := a.shaped(selected(w.sizes, w.kept)...)
	g.defineArray(part, "tensor.extract_slice %s%s : %v to %v", a.name, w.text, a, part)
}

func (g *generator) extractElement(a array) {
	if !a.isEmpty() {
		g.define(a.elem, "tensor.extract %s[%s] : %v", a.name, g.positions(a.shape), a)
	}
}

// indexedRegion writes the region of tensor.pad or tensor.generate, which yields each element.
func (g *generator) indexedRegion(rank int, usesIndex bool, closing string) {
	indices, scalar := g.declare(slices.Repeat([]string{"index"}, rank)), pick(g, g.args[2].name, "")
	g.line("^bb0(%s):", declared(indices))
	g.depth++
	if usesIndex {
		scalar = g.combineAll(g.elemFromIndex(pick(g, indices...).name))
	} else if scalar == "" {
		scalar = g.atEntry("arith.constant %s : %s", g.literal(g.elem), g.elem)
	}
	g.line("tensor.yield %s : %s", scalar, g.elem)
	g.depth--
	g.line("} : %s", closing)
}

func (g *generator) pad(a array) {
	low, high, result := make([]int, a.rank()), make([]int, a.rank()), a.shaped(slices.Clone(a.shape)...)
	for dim, size := range a.shape {
		if size != dynamic {
			low[dim], high[dim] = pick(g, 0, 0, 1, 2), pick(g, 0, 0, 1, 2)
			result.shape[dim] += low[dim] + high[dim]
		}
	}
	result.name = g.fresh("%v")
	g.line("%s = tensor.pad %s %slow[%s] high[%s] {", result.name, a.name, pick(g, "", "", "nofold "), numbers(low), numbers(high))
	g.indexedRegion(a.rank(), g.oneIn(4), fmt.Sprintf("%v to %v", a, result))
	g.arrays = append(g.arrays, result)
}

func (g *generator) generateTensor(t array) {
	t.name = g.fresh("%v")
	g.line("%s = tensor.generate %s {", t.name, g.dynamicSizes(t))
	g.indexedRegion(t.rank(), !g.oneIn(4), t.String())
	g.arrays = append(g.arrays, t)
}

func (g *generator) concat(a array) {
	dim := g.IntN(a.rank())
	parts, total := []value{a.value()}, a.shape[dim]
	if total == dynamic {
		return
	}
	for range g.IntN(3) {
		size := max(0, g.size(tensorKind))
		parts, total = append(parts, g.arrayOf(a.withSize(dim, size)).value()), total+size
	}
	result := a.withSize(dim, total)
	g.defineArray(result, "tensor.concat dim(%d) %s : (%s) -> %v", dim, names(parts), types(parts), result)
}

// rowByRow updates each slice of a tensor along its first dimension, in scf.for or in scf.forall.
func (g *generator) rowByRow(a array) {
	if g.depth >= maxDepth || a.isEmpty() {
		return
	}
	i, whole, result, row := g.fresh("%i"), g.fresh("%v"), a, a.withSize(0, 1)
	result.name = g.fresh("%v")
	at := fmt.Sprintf("[%s] [%s] [%s]", commas(append([]string{i}, slices.Repeat([]string{"0"}, a.rank()-1)...)),
		g.sizeList(row.shape), numbers(slices.Repeat([]int{1}, a.rank())))
	parallel := g.oneIn(2)
	if parallel {
		g.line("%s = scf.forall (%s) in (%s) shared_outs(%s = %s) -> (%v) {", result.name, i, g.sizeList(a.shape[:1]), whole, a.name, a)
	} else {
		g.line("%s = scf.for %s = %s to %s step %s iter_args(%s = %s) -> (%v) {",
			result.name, i, g.index(0), g.index(a.shape[0]), g.index(1), whole, a.name, a)
	}
	g.block(nil, func() {
		row.name = g.temp("tensor.extract_slice %s%s : %v to %v", pick(g, whole, whole, a.name), at, a, row)
		insertion := fmt.Sprintf("insert_slice %s into %s%s : %v into %v", g.updated(row).name, whole, at, row, a)
		if parallel {
			g.line("scf.forall.in_parallel { tensor.parallel_%s }", insertion)
		} else {
			g.line("scf.yield %s : %v", g.temp("tensor.%s", insertion), a)
		}
	})
	g.arrays = append(g.arrays, result)
}

// throughDynamicType does arithmetic on a tensor whose type has forgotten a size.
func (g *generator) throughDynamicType(a array) {
	vague := a.withSize(g.IntN(a.rank()), dynamic)
	cast := func(from array) string { return g.temp("tensor.cast %s : %v to %v", from.name, a, vague) }
	g.defineArray(a, "tensor.cast %s : %v to %v", g.combine(vague.String(), cast(a), cast(g.arrayOf(a))), vague, a)
}

// callOnTensor calls a function that returns its argument, changed or not.
func (g *generator) callOnTensor(a array) {
	callee, result := g.fresh("@update"), pick(g, "%filled", "%filled", "%t")
	fmt.Fprintf(&g.helperText, `func.func private %s(%%t: %v, %%x: %s) -> %[2]v {
  %%filled = linalg.fill ins(%%x : %[3]s) outs(%%t : %[2]v) -> %[2]v
  return %[4]s : %[2]v
}
`, callee, a, a.elem, result)
	g.defineArray(a, "func.call %s(%s, %s) : (%v, %s) -> %[4]v", callee, a.name, g.operand(a.elem), a, a.elem)
}
