package generate

import (
	"fmt"
	"slices"
)

// graph writes tosa operators, as a converter from another framework leaves them.
type graph struct {
	*generator
	lastOrder []int // of the last transpose, which a later one tends to undo
}

func (g *generator) tosaGraph() {
	if g.elem == "index" || g.elem == "i1" || g.elem == "f64" {
		g.elem = "i32"
		g.values = append(g.values[:2], value{g.args[1].name, g.elem})
	}
	g.style &^= withEmptyRanges // tosa has no empty tensors
	t := &graph{generator: g}
	some := func(least int) array {
		if g.oneIn(10) {
			return t.constant(array{kind: tensorKind, elem: g.elem, shape: g.shape(tensorKind, max(least, g.anyRank()))})
		}
		return g.someArray(tensorKind, least, 4)
	}
	g.writeSome(3+g.IntN(7),
		statement{5, func() { t.elementwise(some(0)) }},
		statement{5, func() { t.transpose(some(1)) }},
		statement{3, func() { t.inOtherLayout(some(2)) }},
		statement{3, func() { a := some(0); t.reshape(a, g.sameSizedShape(a.shape)) }},
		statement{2, func() { t.reduce(some(1)) }},
		statement{2, func() { t.slice(some(1)) }},
		statement{2, func() { t.pad(some(1)) }},
		statement{2, func() { t.concat(some(1)) }},
		statement{1, func() { t.tile(some(1)) }},
		statement{1, func() { t.reverse(some(1)) }},
		statement{2, func() { t.castAndBack(some(0)) }},
		statement{1, func() { t.matmul(g.someArray(tensorKind, 3, 3)) }},
		statement{2, func() { t.window(g.someArray(tensorKind, 4, 4)) }},
	)
}

func (t *graph) operator(result array, name, attrs string, operands ...value) array {
	for _, operand := range operands {
		t.consumed[operand.name] = true
	}
	text := fmt.Sprintf("tosa.%s %s {%s} : (%s)", name, names(operands), attrs, types(operands))
	if result.rank() > 0 && t.styled(withDynamicSizes) && t.oneIn(8) { // a size is left to be inferred
		vague := result.withSize(t.IntN(result.rank()), dynamic)
		return t.defineArray(result, "tensor.cast %s : %v to %v", t.temp("%s -> %v", text, vague), vague, result)
	}
	return t.defineArray(result, "%s -> %v", text, result)
}

func (t *graph) constantOf(a array, elements string) array {
	a.name = t.temp(`"tosa.const"() <{values = %s : %v}> : () -> %[2]v`, elements, a)
	return a
}

func (t *graph) constant(a array) array { return t.constantOf(a, t.denseLiteral(a)) }

// zero returns a zero point, or a shift of nothing.
func (t *graph) zero(elem string) value {
	literal := "dense<0.0>"
	if isInt(elem) {
		literal = "dense<0>"
	}
	return t.constantOf(array{kind: tensorKind, elem: elem, shape: []int{1}}, literal).value()
}

func (t *graph) shapeValue(sizes []int) value {
	typ, elements := fmt.Sprintf("!tosa.shape<%d>", len(sizes)), ""
	if len(sizes) > 0 {
		elements = "[" + numbers(sizes) + "]"
	}
	return value{t.temp("tosa.const_shape {values = dense<%s> : tensor<%dxindex>} : () -> %s", elements, len(sizes), typ), typ}
}

// partner returns a second operand for a: one like it, or one that is broadcast to its shape.
func (t *graph) partner(a array) array {
	b := a.shaped(a.shape...)
	if t.oneIn(2) {
		b.shape = mapped(a.shape, func(size int) int { return pick(t.generator, size, 1) })
	}
	switch t.IntN(5) {
	case 0, 1:
		return t.constant(b)
	case 2:
		flat := b.shaped(product(b.shape))
		return t.reshape(pick(t.generator, t.constant, t.arrayOf)(flat), b.shape)
	case 3:
		if len(t.lastOrder) == b.rank() && b.rank() > 0 {
			return t.transposed(t.arrayOf(b.shaped(selected(b.shape, inverse(t.lastOrder))...)), t.lastOrder)
		}
	}
	return t.arrayOf(b)
}

func (t *graph) elementwise(a array) array {
	if t.oneIn(3) {
		return t.unary(a)
	}
	operands := selected([]value{a.value(), t.partner(a).value()}, t.Perm(2))
	switch t.IntN(6) {
	case 0:
		return t.operator(a, "mul", "", append(operands, t.zero("i8"))...)
	case 1:
		comparison := pick(t.generator, "equal", "greater", "greater_equal")
		condition := t.operator(array{kind: tensorKind, elem: "i1", shape: a.shape}, comparison, "", operands...)
		return t.operator(a, "select", "", condition.value(), operands[0], operands[1])
	}
	return t.operator(a, pick(t.generator, "add", "sub", "maximum", "minimum"), "", operands...)
}

func (t *graph) unary(a array) array {
	switch kind := t.IntN(4); {
	case kind == 0:
		low, point := t.IntN(8)-6, ".0"
		if isInt(a.elem) {
			point = ""
		}
		return t.operator(a, "clamp", fmt.Sprintf("min_val = %d%s : %s, max_val = %d%[2]s : %[3]s", low, point, a.elem, low+t.IntN(8)), a.value())
	case kind == 1:
		return t.operator(a, "negate", "", a.value(), t.zero(a.elem), t.zero(a.elem))
	case isInt(a.elem):
		return t.operator(a, pick(t.generator, "abs", "bitwise_not", "identity"), "", a.value())
	}
	return t.operator(a, pick(t.generator, "abs", "ceil", "floor", "reciprocal", "tanh", "identity"), "", a.value())
}

func inverse(order []int) []int {
	return mapped(upTo(len(order)), func(dim int) int { return slices.Index(order, dim) })
}

func (t *graph) transposed(a array, order []int) array {
	return t.operator(a.shaped(selected(a.shape, order)...), "transpose", "perms = array<i32: "+numbers(order)+">", a.value())
}

func (t *graph) transpose(a array) array {
	if len(t.lastOrder) == a.rank() && t.oneIn(2) {
		t.lastOrder = inverse(t.lastOrder)
	} else {
		t.lastOrder = t.Perm(a.rank())
	}
	return t.transposed(a, t.lastOrder)
}

// inOtherLayout transposes a tensor, computes on it, and transposes the result back.
func (t *graph) inOtherLayout(a array) {
	a = t.transpose(a)
	for range 1 + t.IntN(3) {
		a = t.elementwise(a)
	}
	t.transposed(a, inverse(t.lastOrder))
}

func (t *graph) reshape(a array, shape []int) array {
	return t.operator(a.shaped(shape...), "reshape", "", a.value(), t.shapeValue(shape))
}

func axisAttr(axis int) string { return fmt.Sprintf("axis = %d : i32", axis) }

func (t *graph) reduce(a array) {
	axis := t.IntN(a.rank())
	if t.oneIn(5) {
		result := array{kind: tensorKind, elem: "i32", shape: slices.Delete(slices.Clone(a.shape), axis, axis+1)}
		t.operator(result, "argmax", axisAttr(axis), a.value())
		return
	}
	t.operator(a.withSize(axis, 1), "reduce_"+pick(t.generator, "sum", "max", "min", "product"), axisAttr(axis), a.value())
}

func (t *graph) reverse(a array) { t.operator(a, "reverse", axisAttr(t.IntN(a.rank())), a.value()) }

func (t *graph) slice(a array) {
	starts := mapped(a.shape, func(size int) int { return pick(t.generator, 0, t.IntN(size)) })
	sizes := mapped(upTo(a.rank()), func(dim int) int { return 1 + t.IntN(a.shape[dim]-starts[dim]) })
	t.operator(a.shaped(sizes...), "slice", "", a.value(), t.shapeValue(starts), t.shapeValue(sizes))
}

func (t *graph) pad(a array) {
	var padding []int
	shape := mapped(a.shape, func(size int) int {
		before, after := pick(t.generator, 0, 0, 1), pick(t.generator, 0, 0, 1, 2)
		padding = append(padding, before, after)
		return before + size + after
	})
	filler := pick(t.generator, t.zero(a.elem), t.constant(a.shaped(1)).value())
	t.operator(a.shaped(shape...), "pad", "", a.value(), t.shapeValue(padding), filler)
}

func (t *graph) concat(a array) {
	axis := t.IntN(a.rank())
	parts, total := []value{a.value()}, a.shape[axis]
	for range t.IntN(3) {
		part := t.arrayOf(a.withSize(axis, t.size(tensorKind)))
		parts, total = append(parts, part.value()), total+part.shape[axis]
	}
	t.operator(a.withSize(axis, total), "concat", axisAttr(axis), parts...)
}

func (t *graph) tile(a array) {
	multiples := mapped(a.shape, func(int) int { return pick(t.generator, 1, 1, 2) })
	shape := mapped(upTo(a.rank()), func(dim int) int { return a.shape[dim] * multiples[dim] })
	t.operator(a.shaped(shape...), "tile", "", a.value(), t.shapeValue(multiples))
}

func (t *graph) castAndBack(a array) {
	other := array{kind: tensorKind, elem: pick(t.generator, "i8", "i16", "i32", "f16", "f32"), shape: a.shape}
	t.operator(a, "cast", "", t.operator(other, "cast", "", a.value()).value())
}

func (t *graph) matmul(a array) {
	if a.elem == "f32" {
		b := t.arrayOf(a.shaped(a.shape[0], a.shape[2], t.size(tensorKind)))
		t.operator(a.withSize(2, b.shape[2]), "matmul", "", a.value(), b.value(), t.zero(a.elem), t.zero(a.elem))
	}
}

// window writes a convolution or a pooling of an image.
func (t *graph) window(a array) {
	var taps, strides, padding []int
	result := a.shaped(slices.Clone(a.shape)...)
	for dim := 1; dim <= 2; dim++ {
		size := 1 + t.IntN(min(a.shape[dim], 3))
		before, after, stride := t.IntN(size), t.IntN(size), 1+t.IntN(2)
		room := before + a.shape[dim] + after - size
		if room%stride != 0 {
			stride = 1
		}
		taps, strides, padding = append(taps, size), append(strides, stride), append(padding, before, after)
		result.shape[dim] = room/stride + 1
	}
	attrs := fmt.Sprintf("stride = array<i64: %s>, pad = array<i64: %s>", numbers(strides), numbers(padding))
	pooling := fmt.Sprintf("%s, kernel = array<i64: %s>", attrs, numbers(taps))
	convolve := func(name string, weights array, channels int) {
		t.operator(result.withSize(3, channels), name, attrs+", dilation = array<i64: 1, 1>, acc_type = f32", a.value(),
			pick(t.generator, t.constant, t.arrayOf)(weights).value(), t.arrayOf(a.shaped(channels)).value(), t.zero(a.elem), t.zero(a.elem))
	}
	switch kind, n := t.IntN(4), 1+t.IntN(2); {
	case kind == 0 || a.elem != "f32":
		t.operator(result, "max_pool2d", pooling, a.value())
	case kind == 1:
		t.operator(result, "avg_pool2d", pooling+", acc_type = f32", a.value(), t.zero(a.elem), t.zero(a.elem))
	case kind == 2:
		convolve("conv2d", a.shaped(n, taps[0], taps[1], a.shape[3]), n)
	default:
		convolve("depthwise_conv2d", a.shaped(taps[0], taps[1], a.shape[3], n), a.shape[3]*n)
	}
}
