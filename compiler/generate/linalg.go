package generate

import (
	"fmt"
	"slices"
)

func (g *generator) linalgOnTensors() { g.linalg(tensorKind) }
func (g *generator) linalgOnMemRefs() { g.linalg(memrefKind) }

// linalg writes a chain of structured operations.
func (g *generator) linalg(kind string) {
	g.allowDynamicSizes(kind)
	some := func(least, most int) array { return g.someArray(kind, least, most) }
	g.writeSome(2+g.IntN(5),
		statement{6, func() { g.genericOn(some(0, 4)) }},
		statement{3, func() { g.namedElementwise(some(0, 4)) }},
		statement{3, func() { g.contraction(some(1, 3)) }},
		statement{2, func() { g.linalgTranspose(some(1, 4)) }},
		statement{2, func() { g.linalgBroadcast(some(0, 2)) }},
		statement{2, func() { g.linalgReduce(some(1, 4)) }},
		statement{1, func() { g.fill(g.output(some(0, 4), false)) }},
		statement{2, func() { g.convolution(kind) }},
		statement{3, func() { g.rearrange(some(1, 4)) }},
		statement{1, func() { g.packed(some(1, 3)) }},
	)
}

// output returns an array of t's shape for an operation to write. No input overlaps it.
func (g *generator) output(t array, isRead bool) array {
	t = t.shaped(t.shape...)
	if t.kind == memrefKind {
		return g.arrayArgument(t)
	}
	if g.oneIn(3) {
		return g.arrayOf(t)
	}
	t.name = g.temp("tensor.empty(%s) : %v", g.dynamicSizes(t), t)
	if isRead {
		t = g.fill(t)
		g.consumed[t.name] = true
	}
	return t
}

// structuredOp writes an operation that has a result on tensors, and none on memrefs.
func (g *generator) structuredOp(out array, text string, showsResult bool) array {
	switch {
	case out.kind == memrefKind:
		g.line("%s", text)
		return out
	case showsResult:
		return g.defineArray(out, "%s -> %v", text, out)
	}
	return g.defineArray(out, "%s", text)
}

func insAndOuts(out array, ins ...array) string {
	return fmt.Sprintf("ins(%s) outs(%s : %v)", passed(mapped(ins, array.value)), out.name, out)
}

func (g *generator) fill(out array) array {
	return g.structuredOp(out, fmt.Sprintf("linalg.fill ins(%s : %s) outs(%s : %v)", g.operand(out.elem), out.elem, out.name, out), true)
}

// genericOn writes a linalg.generic whose loops are those of an array, and perhaps one more.
func (g *generator) genericOn(a array) {
	loops, first := slices.Clone(a.shape), upTo(a.rank())
	if a.rank() < 3 && g.oneIn(4) {
		loops = append(loops, g.size(a.kind))
	}
	order := func() []int {
		if g.oneIn(3) {
			return g.Perm(len(loops))
		}
		return upTo(len(loops))
	}
	ins, maps := []value{a.value()}, []string{dimensionMap(len(loops), first)}
	written, reduces := order(), a.rank() > 0 && g.oneIn(3)
	if reduces { // only loops that the first input has, so that each loop has a size
		dropped := g.IntN(a.rank())
		written = slices.DeleteFunc(written, func(dim int) bool { return dim == dropped || dim < a.rank() && g.oneIn(4) })
	}
	for range g.IntN(3) {
		in, dims := g.genericInput(a, loops, order())
		ins, maps = append(ins, in), append(maps, dimensionMap(len(loops), dims))
	}
	readsOutput := reduces || g.oneIn(5)
	outs := mapped(upTo(pick(g, 1, 1, 1, 1, 2)), func(int) array { return g.output(a.shaped(selected(loops, written)...), readsOutput) })
	maps = append(maps, slices.Repeat([]string{dimensionMap(len(loops), written)}, len(outs))...)
	iterators := mapped(upTo(len(loops)), func(dim int) string {
		if slices.Contains(written, dim) {
			return `"parallel"`
		}
		return `"reduction"`
	})
	outValues := mapped(outs, array.value)
	text := fmt.Sprintf("linalg.generic {indexing_maps = [%s], iterator_types = [%s]} ins(%s) outs(%s) {",
		commas(maps), commas(iterators), passed(ins), passed(outValues))
	results := g.declare(mapped(outs, array.String))
	if a.kind == tensorKind {
		text = names(results) + " = " + text
	}
	g.line("%s", text)
	g.genericBody(len(ins), len(outs), len(loops), readsOutput)
	if a.kind == tensorKind {
		g.line("-> (%s)", types(results))
		for i, out := range outs {
			out.name = results[i].name
			g.arrays = append(g.arrays, out)
		}
	}
}

// genericInput returns a scalar, or an array that varies along some of the loops, with those loops.
func (g *generator) genericInput(like array, loops, dims []int) (value, []int) {
	if g.oneIn(8) {
		return value{g.operand(g.elem), g.elem}, nil
	}
	if g.oneIn(3) {
		dims = slices.DeleteFunc(dims, func(int) bool { return g.oneIn(2) })
	}
	shape := selected(loops, dims)
	if g.styled(withIrregularAccess) && g.oneIn(3) {
		at := g.IntN(len(dims) + 1)
		dims, shape = slices.Insert(dims, at, -1), slices.Insert(shape, at, pick(g, 1, 1, 2))
	}
	return g.arrayOf(like.shaped(shape...)).value(), dims
}

func (g *generator) genericBody(inputs, outputs, loops int, readsOutput bool) {
	args := g.declare(slices.Repeat([]string{g.elem}, inputs+outputs))
	g.line("^bb0(%s):", declared(args))
	g.block(nil, func() {
		yielded := slices.Clone(args[inputs:])
		for i, old := range args[inputs:] {
			var parts []string
			for _, at := range g.Perm(inputs) {
				if !g.oneIn(8) {
					parts = append(parts, args[at].name)
				}
			}
			if loops > 0 && g.oneIn(5) {
				parts = append(parts, g.elemFromIndex(g.temp("linalg.index %d : index", g.IntN(loops))))
			}
			yielded[i].name = g.combineAll(parts...)
			if readsOutput {
				yielded[i].name = g.temp("arith.%s %s, %s : %s", g.accumulator(), old.name, yielded[i].name, g.elem)
			}
		}
		g.line("linalg.yield %s", passed(yielded))
	})
}

func (g *generator) accumulator() string {
	if !isInt(g.elem) && g.oneIn(2) {
		return "addf"
	}
	return g.reducer()
}

// hasArithmetic reports whether the named operations take the kernel's elements.
func (g *generator) hasArithmetic() bool { return g.elem != "i1" && g.elem != "index" }

func (g *generator) namedElementwise(a array) {
	name, ins := pick(g, "add", "sub", "mul", "max", "min"), []array{a, g.arrayOf(a)}
	switch {
	case !g.hasArithmetic() || g.oneIn(5):
		name, ins = "copy", ins[:1]
	case !isInt(a.elem) && g.oneIn(3):
		name, ins = pick(g, "abs", "negf", "floor", "ceil", "square", "exp"), ins[:1]
	case g.oneIn(4):
		name = "elementwise kind=#linalg.elementwise_kind<" + pick(g, "add", "sub", "mul", "max_signed") + ">"
	}
	out := g.output(a, false)
	g.structuredOp(out, fmt.Sprintf("linalg.%s %s", name, insAndOuts(out, ins...)), true)
}

func (g *generator) contraction(a array) {
	if !g.hasArithmetic() {
		return
	}
	n, k := g.size(a.kind), a.shape[a.rank()-1]
	type form struct {
		name       string
		right, out []int
	}
	forms := []form{{"dot", []int{k}, nil}, {"vecmat", []int{k, n}, []int{n}}}
	switch m := a.shape[0]; a.rank() {
	case 2:
		transposed := fmt.Sprintf("matmul indexing_maps = [%s, %s, %s]",
			dimensionMap(3, []int{0, 2}), dimensionMap(3, []int{1, 2}), dimensionMap(3, []int{0, 1}))
		forms = []form{{"matmul", []int{k, n}, []int{m, n}}, {transposed, []int{n, k}, []int{m, n}}, {"matvec", []int{k}, []int{m}}}
	case 3:
		forms = []form{
			{"batch_matmul", []int{m, k, n}, []int{m, a.shape[1], n}},
			{"batch_reduce_matmul", []int{m, k, n}, []int{a.shape[1], n}},
			{"batch_matvec", []int{m, k}, []int{m, a.shape[1]}},
		}
	}
	f := pick(g, forms...)
	right := g.arrayOf(a.shaped(f.right...))
	out := g.output(a.shaped(f.out...), true)
	g.structuredOp(out, fmt.Sprintf("linalg.%s %s", f.name, insAndOuts(out, a, right)), true)
}

func (g *generator) linalgTranspose(a array) {
	order := g.Perm(a.rank())
	out := g.output(a.shaped(selected(a.shape, order)...), false)
	g.structuredOp(out, fmt.Sprintf("linalg.transpose %s permutation = [%s]", insAndOuts(out, a), numbers(order)), false)
}

func (g *generator) linalgBroadcast(a array) {
	dim := g.IntN(a.rank() + 1)
	out := g.output(a.shaped(slices.Insert(slices.Clone(a.shape), dim, g.size(a.kind))...), false)
	g.structuredOp(out, fmt.Sprintf("linalg.broadcast %s dimensions = [%d]", insAndOuts(out, a), dim), false)
}

func (g *generator) linalgReduce(a array) {
	reduced, kept := g.subset(a.rank())
	out := g.output(a.shaped(selected(a.shape, kept)...), true)
	g.structuredOp(out, fmt.Sprintf("linalg.reduce { arith.%s } %s dimensions = [%s]",
		g.accumulator(), insAndOuts(out, a), numbers(reduced)), false)
}

func (g *generator) convolution(kind string) {
	if !g.hasArithmetic() {
		return
	}
	small := func() int { return 1 + g.IntN(2) }
	batch, channels, filters, stride, dilation := small(), small(), small(), small(), small()
	height, width, taps := small(), 1+g.IntN(3), small()
	span := func(outputs int) int { return (outputs-1)*stride + (taps-1)*dilation + 1 }
	image, pooled := []int{batch, span(height), span(width), channels}, []int{batch, height, width, channels}
	f := pick(g, []struct {
		name            string
		in, filter, out []int
	}{
		{"conv_1d_nwc_wcf", []int{batch, span(width), channels}, []int{taps, channels, filters}, []int{batch, width, filters}},
		{"conv_2d_nhwc_hwcf", image, []int{taps, taps, channels, filters}, []int{batch, height, width, filters}},
		{"conv_2d_nhwc_fhwc", image, []int{filters, taps, taps, channels}, []int{batch, height, width, filters}},
		{"depthwise_conv_2d_nhwc_hwc", image, []int{taps, taps, channels}, pooled},
		{"pooling_nhwc_" + pick(g, "sum", "max", "min"), image, []int{taps, taps}, pooled},
	}...)
	t := array{kind: kind, elem: g.elem}
	in, filter := g.arrayOf(t.shaped(f.in...)), g.arrayOf(t.shaped(f.filter...))
	out := g.output(t.shaped(f.out...), true)
	g.structuredOp(out, fmt.Sprintf("linalg.%s {strides = dense<%d> : tensor<%dxi64>, dilations = dense<%d> : tensor<%[3]dxi64>} %[5]s",
		f.name, stride, in.rank()-2, dilation, insAndOuts(out, in, filter)), true)
}

// rearrange puts a view or a reshape between two structured operations.
func (g *generator) rearrange(a array) {
	if a.kind == memrefKind {
		g.subview(a)
	} else {
		pick(g, g.expandShape, g.collapseShape, g.extractSlice, g.pad)(a)
	}
}

// packed tiles one dimension of a tensor, and may undo that.
func (g *generator) packed(a array) {
	if a.kind != tensorKind || !a.isStatic() || a.isEmpty() {
		return
	}
	dim, tile := g.IntN(a.rank()), 1+g.IntN(3)
	outer, order := a.withSize(dim, (a.shape[dim]+tile-1)/tile), g.Perm(a.rank())
	tiled := g.output(a.shaped(append(selected(outer.shape, order), tile)...), false)
	padding := ""
	if a.shape[dim]%tile != 0 || g.oneIn(4) {
		padding = fmt.Sprintf(" padding_value(%s : %s)", g.operand(a.elem), a.elem)
	}
	layout := fmt.Sprintf("outer_dims_perm = [%s] inner_dims_pos = [%d] inner_tiles = [%d]", numbers(order), dim, tile)
	tiled = g.defineArray(tiled, "linalg.pack %s%s %s into %s : %v -> %v", a.name, padding, layout, tiled.name, a, tiled)
	if g.oneIn(2) {
		g.defineArray(a, "linalg.unpack %s %s into %s : %v -> %v", tiled.name, layout, g.output(a, false).name, tiled, a)
	}
}
