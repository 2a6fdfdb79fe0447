package generate

import (
	"fmt"
	"slices"
)

// vectors writes code on vectors of several dimensions, with masks and transfers.
func (g *generator) vectors() {
	g.allowDynamicSizes(memrefKind)
	g.vectorStatements(2 + g.IntN(6))
}

func (g *generator) vectorStatements(n int) {
	some := func(least, most int) array { return g.someArray(vectorKind, least, most) }
	g.writeSome(n,
		statement{2, func() { g.lanewise(some(0, 4)) }},
		statement{4, func() { g.multiReduction(some(1, 4)) }},
		statement{2, func() { g.vectorReduction(some(1, 1)) }},
		statement{3, func() { g.vectorContract(some(1, 3)) }},
		statement{2, func() { g.vectorTranspose(some(1, 4)) }},
		statement{2, func() { g.vectorBroadcast(some(0, 3)) }},
		statement{2, func() { g.shapeCast(some(0, 4)) }},
		statement{3, func() { g.vectorPart(some(1, 4)) }},
		statement{2, func() { g.stridedSlice(some(1, 4)) }},
		statement{1, func() { g.shuffle(some(1, 3)) }},
		statement{5, g.transfer},
		statement{3, func() { g.maskedAccess(some(1, 1)) }},
		statement{1, func() { g.outerProduct(some(1, 1)) }},
		statement{1, func() { g.scan(some(1, 3)) }},
		statement{1, func() { g.carriedArray(some(0, 3), g.nextVector) }},
		statement{1, func() { g.fromElements(some(1, 2)) }},
	)
}

func (g *generator) nextVector(a array) array {
	if g.depth < maxDepth {
		g.vectorStatements(g.IntN(3))
	}
	return g.lanewise(a)
}

func (g *generator) lanewise(a array) array {
	other := g.arrayOf(a)
	if a.rank() > 0 && g.oneIn(4) {
		mask := g.mask(a.shape)
		return g.defineArray(a, "arith.select %s, %s, %s : %v, %v", mask.name, a.name, other.name, mask, a)
	}
	a.name = g.combine(a.String(), a.name, other.name)
	g.arrays = append(g.arrays, a)
	return a
}

func (g *generator) mask(shape []int) array {
	t := array{kind: vectorKind, elem: "i1", shape: shape}
	switch g.IntN(4) {
	case 0:
		t.name = g.argument(t.String()).name
	case 1:
		sizes := mapped(shape, func(size int) int { return 1 + g.IntN(size) })
		if g.oneIn(6) {
			clear(sizes)
		}
		t.name = g.temp("vector.constant_mask [%s] : %v", numbers(sizes), t)
	default:
		t.name = g.temp("vector.create_mask %s : %v", g.positions(mapped(shape, func(size int) int { return size + 2 })), t)
	}
	return t
}

// maybeMasked returns the text of an operation with one result, at times inside a vector.mask.
func (g *generator) maybeMasked(lanes []int, result, format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	if !g.styled(withIrregularBounds) || g.oneIn(2) {
		return text
	}
	mask := g.mask(lanes)
	return fmt.Sprintf("vector.mask %s { %s } : %v -> %s", mask.name, text, mask, result)
}

func (g *generator) combiningKind() string {
	if isInt(g.elem) {
		return pick(g, "add", "add", "mul", "minsi", "minui", "maxsi", "maxui", "and", "or", "xor")
	}
	return pick(g, "add", "mul", "minimumf", "maximumf", "minnumf", "maxnumf")
}

// scalarOrVector returns a value of a shape, which is a scalar if that has no dimensions.
func (g *generator) scalarOrVector(shape []int) value {
	if len(shape) == 0 {
		return value{g.operand(g.elem), g.elem}
	}
	return g.arrayOf(array{kind: vectorKind, elem: g.elem, shape: shape}).value()
}

// defineScalarOrVector writes an operation whose result is such a value.
func (g *generator) defineScalarOrVector(shape []int, text string) {
	if len(shape) == 0 {
		g.define(g.elem, "%s", text)
	} else {
		g.defineArray(array{kind: vectorKind, elem: g.elem, shape: shape}, "%s", text)
	}
}

func (g *generator) multiReduction(a array) {
	reduced, kept := g.subset(a.rank())
	if reduced == nil { // seldom meant, so it should not crowd out the rest
		reduced, kept = g.subset(a.rank())
	}
	shape := selected(a.shape, kept)
	acc := g.scalarOrVector(shape)
	g.defineScalarOrVector(shape, g.maybeMasked(a.shape, acc.typ, "vector.multi_reduction <%s>, %s, %s [%s] : %v to %s",
		g.combiningKind(), a.name, acc.name, numbers(reduced), a, acc.typ))
}

func (g *generator) vectorReduction(a array) {
	operands := pick(g, a.name, a.name+", "+g.operand(a.elem))
	g.define(a.elem, "%s", g.maybeMasked(a.shape, a.elem, "vector.reduction <%s>, %s : %v into %s", g.combiningKind(), operands, a, a.elem))
}

// vectorContract sums over one of a's dimensions. Each of the others may be one of the right side too.
func (g *generator) vectorContract(a array) {
	if !g.hasArithmetic() {
		return
	}
	loops, summed := slices.Clone(a.shape), g.IntN(a.rank())
	right := slices.DeleteFunc(upTo(a.rank()), func(dim int) bool { return dim != summed && !g.oneIn(4) })
	if !g.oneIn(3) {
		right, loops = append(right, len(loops)), append(loops, g.size(vectorKind))
	}
	right = selected(right, g.Perm(len(right)))
	kept := slices.DeleteFunc(g.Perm(len(loops)), func(dim int) bool { return dim == summed })
	iterators := slices.Repeat([]string{`"parallel"`}, len(loops))
	iterators[summed] = `"reduction"`
	b, acc := g.arrayOf(a.shaped(selected(loops, right)...)), g.scalarOrVector(selected(loops, kept))
	maps := mapped([][]int{upTo(a.rank()), right, kept}, func(dims []int) string { return dimensionMap(len(loops), dims) })
	g.defineScalarOrVector(selected(loops, kept), g.maybeMasked(loops, acc.typ,
		"vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} %s, %s, %s : %v, %v into %s",
		commas(maps), commas(iterators), pick(g, "add", "add", g.combiningKind()), a.name, b.name, acc.name, a, b, acc.typ))
}

func (g *generator) outerProduct(a array) {
	b := g.someArray(vectorKind, 1, 1)
	result := a.shaped(a.shape[0], b.shape[0])
	acc := g.arrayOf(result)
	g.defineArray(result, "%s", g.maybeMasked(result.shape, result.String(),
		"vector.outerproduct %s, %s, %s {kind = #vector.kind<%s>} : %v, %v", a.name, b.name, acc.name, g.combiningKind(), a, b))
}

func (g *generator) scan(a array) {
	dim := g.IntN(a.rank())
	initial := g.arrayOf(a.shaped(slices.Delete(slices.Clone(a.shape), dim, dim+1)...))
	all, last := a, initial
	all.name, last.name = g.fresh("%v"), g.fresh("%v")
	g.line("%s, %s = vector.scan <%s>, %s, %s {inclusive = %t, reduction_dim = %d : i64} : %v, %v",
		all.name, last.name, g.combiningKind(), a.name, initial.name, g.oneIn(2), dim, a, initial)
	g.arrays = append(g.arrays, last, all)
}

func (g *generator) vectorTranspose(a array) {
	order := g.Perm(a.rank())
	result := a.shaped(selected(a.shape, order)...)
	g.defineArray(result, "vector.transpose %s, [%s] : %v to %v", a.name, numbers(order), a, result)
}

func (g *generator) vectorBroadcast(a array) {
	result := a.shaped(append(g.shape(vectorKind, g.IntN(2)), mapped(a.shape, func(size int) int {
		if size == 1 {
			return g.size(vectorKind)
		}
		return size
	})...)...)
	from := a.value()
	if g.oneIn(4) {
		from = g.scalarOrVector(nil)
	}
	g.defineArray(result, "vector.broadcast %s : %s to %v", from.name, from.typ, result)
}

// sameSizedShape returns another shape with as many elements.
func (g *generator) sameSizedShape(shape []int) []int {
	factors := g.factors(product(shape))
	if g.oneIn(3) {
		factors = append(g.factors(factors[0]), factors[1:]...)
	}
	if len(factors) > 4 || g.oneIn(4) {
		return slices.DeleteFunc(slices.Clone(shape), func(size int) bool { return size == 1 })
	}
	return factors
}

func (g *generator) shapeCast(a array) {
	result := a.shaped(g.sameSizedShape(a.shape)...)
	g.defineArray(result, "vector.shape_cast %s : %v to %v", a.name, a, result)
}

// vectorPart extracts or inserts a row or an element.
func (g *generator) vectorPart(a array) {
	n := 1 + g.IntN(a.rank())
	at := mapped(a.shape[:n], func(size int) string { return fmt.Sprint(g.IntN(size)) })
	if n == a.rank() && g.oneIn(3) {
		at[n-1] = g.position(a.shape[n-1])
	}
	part := g.scalarOrVector(a.shape[n:])
	if g.oneIn(2) {
		g.defineArray(a, "vector.insert %s, %s[%s] : %s into %v", part.name, a.name, commas(at), part.typ, a)
	} else {
		g.defineScalarOrVector(a.shape[n:], fmt.Sprintf("vector.extract %s[%s] : %s from %v", a.name, commas(at), part.typ, a))
	}
}

func (g *generator) stridedSlice(a array) {
	part, offsets := a.shaped(slices.Clone(a.shape)...), make([]int, a.rank())
	n := 1 + g.IntN(a.rank())
	for dim, size := range a.shape[:n] {
		part.shape[dim] = 1 + g.IntN(size)
		offsets[dim] = g.IntN(size - part.shape[dim] + 1)
	}
	ones := slices.Repeat([]int{1}, a.rank())
	if g.oneIn(2) {
		g.defineArray(part, "vector.extract_strided_slice %s {offsets = [%s], sizes = [%s], strides = [%s]} : %v to %v",
			a.name, numbers(offsets[:n]), numbers(part.shape[:n]), numbers(ones[:n]), a, part)
		return
	}
	part = g.arrayOf(part.shaped(part.shape[g.IntN(n):]...))
	g.defineArray(a, "vector.insert_strided_slice %s, %s {offsets = [%s], strides = [%s]} : %v into %v",
		part.name, a.name, numbers(offsets), numbers(ones[:part.rank()]), part, a)
}

func (g *generator) shuffle(a array) {
	b, result := g.arrayOf(a.withSize(0, g.size(vectorKind))), a.withSize(0, g.size(vectorKind))
	rows := mapped(upTo(result.shape[0]), func(int) int { return g.IntN(a.shape[0] + b.shape[0]) })
	g.defineArray(result, "vector.shuffle %s, %s [%s] : %v, %v", a.name, b.name, numbers(rows), a, b)
}

// fromElements takes a vector apart, and builds another from its elements.
func (g *generator) fromElements(a array) {
	elements := g.declare(slices.Repeat([]string{a.elem}, product(a.shape)))
	g.line("%s = vector.to_elements %s : %v", names(elements), a.name, a)
	result := a.shaped(g.shape(vectorKind, 1+g.IntN(2))...)
	chosen := mapped(upTo(product(result.shape)), func(i int) value { return pick(g, elements[i%len(elements)], pick(g, elements...)) })
	g.defineArray(result, "vector.from_elements %s : %v", names(chosen), result)
}
