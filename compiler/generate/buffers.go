package generate

import (
	"fmt"
	"slices"
)

// buffers writes allocations and views, and control flow that passes them around.
func (g *generator) buffers() {
	g.allowDynamicSizes(memrefKind)
	g.bufferStatements(4 + g.IntN(8))
	for _, a := range slices.Clone(g.arrays) {
		if !slices.Contains(g.args, a.value()) && g.oneIn(2) {
			g.line("memref.copy %s, %s : %v to %v", a.name, g.argument(a.shaped(a.shape...).String()).name, a, a.shaped(a.shape...))
		}
	}
	freed := g.onHeap
	if g.oneIn(3) {
		g.returned = append(g.returned, g.allocation(g.someArray(memrefKind, 0, 3), "alloc").value())
	}
	if g.styled(withSideStatements) && g.oneIn(2) { // otherwise that is left to a pass
		for _, a := range freed {
			g.line("memref.dealloc %s : %v", a.name, a)
		}
	}
}

func (g *generator) bufferStatements(n int) {
	some := func(least int) array { return g.someArray(memrefKind, least, 4) }
	plain := func(reshape func(array)) func() {
		return func() {
			if a := some(0); a.strides == nil && !a.isEmpty() {
				reshape(a)
			}
		}
	}
	g.writeSome(n,
		statement{6, g.bufferAccess},
		statement{4, func() { g.allocation(some(0), pick(g, "alloc", "alloc", "alloca")) }},
		statement{4, func() { g.subview(some(1)) }},
		statement{2, plain(g.expandShape)},
		statement{2, plain(g.collapseShape)},
		statement{1, func() { g.hideLayout(some(0)) }},
		statement{2, func() { g.copyInto(some(0)) }},
		statement{1, func() { g.selectBuffer(some(0)) }},
		statement{2, func() { g.chosenArray(g.plainBuffer(), g.nextBuffer) }},
		statement{2, func() { g.carriedArray(g.plainBuffer(), g.nextBuffer) }},
		statement{2, g.branchOnBuffers},
		statement{1, func() { g.transposeBuffer(some(2)) }},
		statement{1, g.globalBuffer},
		statement{1, g.callForBuffer},
	)
}

func (g *generator) bufferAccess() {
	a := g.someArray(memrefKind, 0, 5)
	switch {
	case a.isEmpty():
	case g.oneIn(2):
		g.define(a.elem, "memref.load %s[%s] : %v", a.name, g.positions(a.shape), a)
	default:
		g.line("memref.store %s, %s[%s] : %v", g.combineAll(g.operand(a.elem)), a.name, g.positions(a.shape), a)
	}
}

// allocation returns a new copy of a memref. Only the function's own block allocates on the stack.
func (g *generator) allocation(from array, operation string) array {
	if g.depth > 1 {
		operation = "alloc"
	}
	t := from.shaped(from.shape...)
	t.name = g.temp("memref.%s(%s) : %v", operation, g.dynamicSizes(t), t)
	t.root = t.name
	g.line("memref.copy %s, %s : %v to %v", from.name, t.name, from, t)
	g.arrays = append(g.arrays, t)
	if g.depth == 1 && operation == "alloc" {
		g.onHeap = append(g.onHeap, t)
	}
	return t
}

// callForBuffer calls a function that returns its argument or a copy of it.
func (g *generator) callForBuffer() {
	a, callee := g.plainBuffer(), g.fresh("@copy")
	if !a.isStatic() {
		return
	}
	fmt.Fprintf(&g.helperText, `func.func private %s(%%m: %v) -> %[2]v {
  %%copy = memref.alloc() : %[2]v
  memref.copy %%m, %%copy : %[2]v to %[2]v
  return %[3]s : %[2]v
}
`, callee, a, pick(g, "%copy", "%copy", "%m"))
	result := a
	result.root = ""
	g.defineArray(result, "func.call %s(%s) : (%v) -> %[3]v", callee, a.name, a)
}

// copyInto overwrites a memref with one that cannot overlap it.
func (g *generator) copyInto(to array) {
	from, ok := g.findArray(func(a array) bool {
		return a.kind == memrefKind && slices.Equal(a.shape, to.shape) && !a.mayAlias(to)
	})
	if !ok {
		from = g.arrayArgument(to.shaped(to.shape...))
	}
	g.line("memref.copy %s, %s : %v to %v", from.name, to.name, from, to)
}

// layout returns a memref's strides, whether or not its type spells them out.
func (a array) layout() []int {
	if a.strides != nil {
		return a.strides
	}
	return mapped(upTo(a.rank()), func(dim int) int { return product(a.shape[dim+1:]) })
}

func (g *generator) subview(a array) {
	if a.isEmpty() {
		return
	}
	w, view := g.window(a.shape), a
	strides := slices.Clone(a.layout())
	for dim, stride := range strides {
		switch step := product([]int{stride, w.offsets[dim]}); {
		case w.offsets[dim] == 0: // the offset stays, even if the stride is not known
		case step == dynamic || view.offset == dynamic:
			view.offset = dynamic
		default:
			view.offset += step
		}
		strides[dim] = product([]int{stride, w.strides[dim]})
	}
	view.shape, view.strides = selected(w.sizes, w.kept), selected(strides, w.kept)
	g.defineArray(view, "memref.subview %s%s : %v to %v", a.name, w.text, a, view)
}

func (g *generator) hideLayout(a array) {
	view := a
	view.strides, view.offset = mapped(a.shape, func(int) int { return dynamic }), dynamic
	g.defineArray(view, "memref.cast %s : %v to %v", a.name, a, view)
}

func (g *generator) transposeBuffer(a array) {
	if a.isEmpty() {
		return
	}
	order, view := g.Perm(a.rank()), a
	view.shape, view.strides = selected(a.shape, order), selected(a.layout(), order)
	permutation := dimensionMap(a.rank(), order)
	g.defineArray(view, "memref.transpose %s %s : %v to %v", a.name, permutation[len("affine_map<"):len(permutation)-1], a, view)
}

// sameTyped returns a visible array with a's very type, which may be a itself.
func (g *generator) sameTyped(a array) array {
	if other, ok := g.findArray(func(b array) bool { return b.String() == a.String() && g.oneIn(2) }); ok {
		return other
	}
	return a
}

func (g *generator) selectBuffer(a array) {
	either := a
	either.root = ""
	g.defineArray(either, "arith.select %s, %s, %s : %v", g.unknownCondition(), a.name, g.sameTyped(a).name, a)
}

func (g *generator) plainBuffer() array {
	a := g.someArray(memrefKind, 0, 3)
	if a.strides != nil {
		return g.allocation(a, "alloc")
	}
	return a
}

// nextBuffer writes a few statements, and returns a new or an old memref of a's type.
func (g *generator) nextBuffer(a array) array {
	if g.depth < maxDepth {
		g.bufferStatements(g.IntN(3))
	}
	if g.oneIn(2) {
		a = g.allocation(a, "alloc")
		g.bufferAccess()
		return a
	}
	return g.sameTyped(a)
}

// chosenArray writes an scf.if that yields one of two successors of an array.
func (g *generator) chosenArray(a array, next func(array) array) {
	result := a
	result.name, result.root = g.fresh("%v"), ""
	yield := func() { g.line("scf.yield %s : %v", next(a).name, a) }
	g.line("%s = scf.if %s -> (%v) {", result.name, g.unknownCondition(), a)
	g.block(nil, yield)
	g.line("else {")
	g.block(nil, yield)
	g.arrays = append(g.arrays, result)
}

// carriedArray writes an scf.for that replaces an array with its successor, up to three times.
func (g *generator) carriedArray(a array, next func(array) array) {
	inner, result := a, a
	inner.name, inner.root = g.fresh("%v"), ""
	result.name, result.root = g.fresh("%v"), ""
	g.line("%s = scf.for %s = %s to %s step %s iter_args(%s = %s) -> (%v) {",
		result.name, g.fresh("%i"), g.index(0), g.position(4), g.index(1), inner.name, a.name, a)
	g.block(nil, func() {
		g.arrays = append(g.arrays, inner)
		g.line("scf.yield %s : %v", next(inner).name, a)
	})
	g.arrays = append(g.arrays, result)
}

// branchOnBuffers passes a memref to a block, directly or through another block.
func (g *generator) branchOnBuffers() {
	if g.depth > 1 {
		return
	}
	a, arm, join := g.plainBuffer(), g.fresh("^arm"), g.fresh("^join")
	g.line("cf.cond_br %s, %s, %s", g.unknownCondition(), arm, g.edge(join, []value{a.value()}))
	g.line("%s:", arm)
	g.depth++
	g.scope(nil, func() { g.line("cf.br %s", g.edge(join, []value{g.nextBuffer(a).value()})) })
	g.depth--
	a.name, a.root = g.fresh("%v"), ""
	g.line("%s(%s: %v):", join, a.name, a)
	g.arrays = append(g.arrays, a)
}

func (g *generator) globalBuffer() {
	t, symbol := array{kind: memrefKind, elem: g.elem, shape: []int{2, 1 + g.IntN(3)}}, g.fresh("@table")
	fmt.Fprintf(&g.helperText, "memref.global \"private\" constant %s : %v = %s\n", symbol, t, g.denseLiteral(t))
	t.name = g.temp("memref.get_global %s : %v", symbol, t)
	g.allocation(t, "alloc")
}
