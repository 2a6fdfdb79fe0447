package expandvector_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// dim is one dimension of a generated vector.
type dim struct {
	size     int
	scalable bool
}

// value is a generated vector or, if it has no dimensions, a scalar.
type value struct {
	name string
	dims []dim
	elem string
}

func (v value) typ() string { return typeOf(v.dims, v.elem) }

func typeOf(dims []dim, elem string) string {
	if len(dims) == 0 {
		return elem
	}
	text := "vector<"
	for _, d := range dims {
		if d.scalable {
			text += fmt.Sprintf("[%d]x", d.size)
		} else {
			text += fmt.Sprintf("%dx", d.size)
		}
	}
	return text + elem + ">"
}

func join[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, ", ")
}

func selected[T any](items []T, positions []int) (chosen []T) {
	for _, at := range positions {
		chosen = append(chosen, items[at])
	}
	return chosen
}

// generator writes a program of many functions, which each print what one vector operation gives. The
// numbers are small integers, so that no order of adding them rounds, and there is no undefined behaviour.
type generator struct {
	*rand.Rand
	scalable bool // last dimensions are often scalable, and the program is for a vscale of at most 2
	portable bool // it keeps to what MLIR lowers, and lowers rightly

	top, body    strings.Builder
	main         strings.Builder
	params, args []string // constants come in as arguments, so that nothing folds
	names        int
}

func generate(seed uint64, functions int, scalable, portable bool) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), scalable: scalable, portable: portable}
	kinds := []func(){
		g.element, g.broadcast, g.transpose, g.shapeCast, g.slices, g.shuffle, g.interleave, g.bitCast, g.masks,
		g.reduction, g.multiReduction, g.contract, g.outerProduct, g.scan,
		g.transfer, g.transfer, g.transfer, g.access, g.gather,
	}
	for i := range functions {
		g.body.Reset()
		g.params, g.args = nil, nil
		fmt.Fprintf(&g.body, "  vector.print str \"function %d\\n\"\n", i)
		kinds[i%len(kinds)]()
		fmt.Fprintf(&g.top, "func.func private @f%d(%s) {\n%s  return\n}\n", i, typedList(g.args, g.params), g.body.String())
		fmt.Fprintf(&g.main, "  call @f%d(%s) : (%s) -> ()\n", i, join(g.args), join(g.params))
	}
	return g.top.String() + "func.func @main() {\n" + g.main.String() + "  return\n}\n"
}

func typedList(names, types []string) string {
	typed := make([]string, len(names))
	for i := range typed {
		typed[i] = names[i] + ": " + types[i]
	}
	return join(typed)
}

func (g *generator) name() string {
	g.names++
	return fmt.Sprintf("%%v%d", g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.body, "  "+format+"\n", args...) }

func (g *generator) let(format string, args ...any) string {
	name := g.name()
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// show prints what an operation gives.
func (g *generator) show(t, format string, args ...any) {
	g.line("vector.print %s : %s", g.let(format, args...), t)
}

func (g *generator) flip() bool { return g.IntN(2) == 0 }

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) elem() string {
	if g.portable { // several of MLIR's patterns forget to convert index
		return g.oneOf("f32", "f64", "i32", "i8")
	}
	return g.oneOf("f32", "f64", "i32", "i8", "index")
}

func (g *generator) kind(elem string) string {
	if elem[0] == 'f' {
		return g.oneOf("add", "add", "minnumf", "maxnumf", "minimumf", "maximumf")
	}
	return g.oneOf("add", "mul", "minsi", "minui", "maxsi", "maxui", "and", "or", "xor")
}

// fixed returns from lowest to highest dimensions that are not scalable.
func (g *generator) fixed(lowest, highest int) []dim {
	dims := make([]dim, lowest+g.IntN(highest-lowest+1))
	for i := range dims {
		dims[i].size = 1 + g.IntN(4)
	}
	return dims
}

func (g *generator) dims(lowest, highest int) []dim {
	dims := g.fixed(lowest, highest)
	if len(dims) > 0 && g.scalable && g.IntN(4) > 0 {
		dims[len(dims)-1].scalable = true
	}
	return dims
}

func hasScalable(dims []dim) bool {
	return slices.ContainsFunc(dims, func(d dim) bool { return d.scalable })
}

// order returns a permutation of dimensions that leaves a scalable one last.
func (g *generator) order(dims []dim) []int {
	if hasScalable(dims) {
		return append(g.Perm(len(dims)-1), len(dims)-1)
	}
	return g.Perm(len(dims))
}

// literal writes nested lists of numbers from 1 to limit, or from 0 for an i1.
func (g *generator) literal(dims []dim, elem string, limit int) string {
	switch {
	case len(dims) > 0:
		parts := make([]string, dims[0].size)
		for i := range parts {
			parts[i] = g.literal(dims[1:], elem, limit)
		}
		return "[" + join(parts) + "]"
	case elem == "i1":
		return fmt.Sprint(g.IntN(2))
	case elem[0] == 'f':
		return fmt.Sprint(1+g.IntN(limit), ".0")
	}
	return fmt.Sprint(1 + g.IntN(limit))
}

func (g *generator) argument(t, literal string) string {
	name := g.name()
	fmt.Fprintf(&g.main, "  %s = arith.constant %s : %s\n", name, literal, t)
	g.args, g.params = append(g.args, name), append(g.params, t)
	return name
}

func (g *generator) index(n int) string { return g.argument("index", fmt.Sprint(n)) }

func (g *generator) input(dims []dim, elem string) value { return g.bounded(dims, elem, 9) }

func (g *generator) bounded(dims []dim, elem string, limit int) value {
	v := value{dims: dims, elem: elem}
	switch {
	case len(dims) == 0:
		v.name = g.argument(elem, g.literal(nil, elem, limit))
	case !hasScalable(dims) && elem == "i1": // LLVM's back end for x86 crashes on some calls that pass masks
		bytes := g.argument(typeOf(dims, "i8"), "dense<"+g.literal(dims, elem, limit)+">")
		v.name = g.let("arith.trunci %s : %s to %s", bytes, typeOf(dims, "i8"), v.typ())
	case !hasScalable(dims):
		v.name = g.argument(v.typ(), "dense<"+g.literal(dims, elem, limit)+">")
	case len(dims) == 1:
		v.name = g.scalableRow(dims, elem, limit)
	default:
		v.name = g.let("ub.poison : %s", v.typ())
		for i := range dims[0].size {
			part := g.bounded(dims[1:], elem, limit)
			v.name = g.let("vector.insert %s, %s[%d] : %s into %s", part.name, v.name, i, part.typ(), v.typ())
		}
	}
	return v
}

// scalableRow computes each lane from its number.
func (g *generator) scalableRow(dims []dim, elem string, limit int) string {
	t := typeOf(dims, "i16")
	row := g.let("arith.index_cast %s : %s to %s", g.let("vector.step : %s", typeOf(dims, "index")), typeOf(dims, "index"), t)
	for i, op := range []string{"addi", "muli", "remui", "remui", "addi"} {
		n := []int{g.IntN(20), 1 + g.IntN(20), 23, limit, 1}[i]
		row = g.let("arith.%s %s, %s : %s", op, row, g.let("arith.constant dense<%d> : %s", n, t), t)
	}
	cast := map[string]string{"f32": "sitofp", "f64": "sitofp", "i32": "extsi", "index": "index_cast"}[elem]
	if cast == "" {
		cast = "trunci"
	}
	return g.let("arith.%s %s : %s to %s", cast, row, t, typeOf(dims, elem))
}

// showMasked is like show, and half of the time puts a mask around the operation.
func (g *generator) showMasked(mask []dim, t, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if g.flip() || len(mask) == 0 {
		g.show(t, "%s", text)
	} else {
		m := g.input(mask, "i1")
		g.show(t, "vector.mask %s { %s } : %s -> %s", m.name, text, m.typ(), t)
	}
}

func (g *generator) element() {
	v := g.input(g.dims(1, 3), g.elem())
	position := make([]string, g.IntN(len(v.dims)+1))
	for i := range position {
		at := g.IntN(v.dims[i].size)
		position[i] = fmt.Sprint(at)
		if g.flip() && (!g.portable || i == len(v.dims)-1) {
			position[i] = g.index(at)
		}
	}
	part := g.input(v.dims[len(position):], v.elem)
	g.show(part.typ(), "vector.extract %s[%s] : %s from %s", v.name, join(position), part.typ(), v.typ())
	g.show(v.typ(), "vector.insert %s, %s[%s] : %s into %s", part.name, v.name, join(position), part.typ(), v.typ())
	pair := g.input([]dim{{size: 2}, {size: 2}}, v.elem)
	g.line("%%parts:4 = vector.to_elements %s : %s", pair.name, pair.typ())
	g.show(pair.typ(), "vector.from_elements %%parts#3, %%parts#0, %%parts#2, %%parts#0 : %s", pair.typ())
}

func (g *generator) broadcast() {
	to := g.dims(1, 3)
	from := slices.Clone(to[g.IntN(len(to)+1):])
	for i := range from {
		if g.flip() {
			from[i] = dim{size: 1}
		}
	}
	v := g.input(from, g.elem())
	g.show(typeOf(to, v.elem), "vector.broadcast %s : %s to %s", v.name, v.typ(), typeOf(to, v.elem))
}

func (g *generator) transpose() {
	v := g.input(g.dims(2, 3), g.elem())
	order := g.order(v.dims)
	t := typeOf(selected(v.dims, order), v.elem)
	g.show(t, "vector.transpose %s, [%s] : %s to %s", v.name, join(order), v.typ(), t)
}

func (g *generator) shapeCast() {
	factors := g.dims(3, 3)
	group := func() []dim {
		dims := slices.Clone(selected(factors, g.Perm(3)))
		for len(dims) > 1 && g.flip() {
			dims[1].size *= dims[0].size
			dims = dims[1:]
		}
		for i := range dims {
			dims[i].scalable = i == len(dims)-1 && hasScalable(factors)
		}
		return dims
	}
	v := g.input(group(), g.elem())
	t := typeOf(group(), v.elem)
	g.show(t, "vector.shape_cast %s : %s to %s", v.name, v.typ(), t)
}

func (g *generator) slices() {
	v := g.input(g.dims(1, 3), g.elem())
	box := slices.Clone(v.dims)
	var offsets, sizes, ones []int
	for i, d := range v.dims {
		if !d.scalable {
			box[i].size = 1 + g.IntN(d.size)
		}
		offsets, sizes, ones = append(offsets, g.IntN(d.size-box[i].size+1)), append(sizes, box[i].size), append(ones, 1)
	}
	g.show(typeOf(box, v.elem), "vector.extract_strided_slice %s {offsets = [%s], sizes = [%s], strides = [%s]} : %s to %s",
		v.name, join(offsets), join(sizes), join(ones), v.typ(), typeOf(box, v.elem))
	part := g.input(box[g.IntN(len(box)):], v.elem)
	g.show(v.typ(), "vector.insert_strided_slice %s, %s {offsets = [%s], strides = [%s]} : %s into %s",
		part.name, v.name, join(offsets), join(ones[:len(part.dims)]), part.typ(), v.typ())
}

func (g *generator) shuffle() {
	first := g.input(g.fixed(1, 2), g.elem())
	second := g.input(append(g.fixed(1, 1), first.dims[1:]...), first.elem)
	mask := make([]int, 1+g.IntN(5))
	for i := range mask {
		mask[i] = g.IntN(first.dims[0].size + second.dims[0].size)
	}
	g.show(typeOf(append([]dim{{size: len(mask)}}, first.dims[1:]...), first.elem),
		"vector.shuffle %s, %s [%s] : %s, %s", first.name, second.name, join(mask), first.typ(), second.typ())
}

// widened returns dimensions whose last is some times as long.
func widened(dims []dim, times int) []dim {
	dims = slices.Clone(dims)
	dims[len(dims)-1].size *= times
	return dims
}

func (g *generator) interleave() {
	even := g.input(g.dims(1, 2), g.elem())
	odd, whole := g.input(even.dims, even.elem), g.input(widened(even.dims, 2), even.elem)
	g.show(whole.typ(), "vector.interleave %s, %s : %s -> %s", even.name, odd.name, even.typ(), whole.typ())
	g.line("%%halves:2 = vector.deinterleave %s : %s -> %s", whole.name, whole.typ(), even.typ())
	g.line("vector.print %%halves#0 : %s", even.typ())
	g.line("vector.print %%halves#1 : %s", even.typ())
	if row := whole.dims[len(whole.dims)-1:]; hasScalable(row) {
		half := dim{size: row[0].size / 2, scalable: g.flip()}
		long, part := g.input(row, even.elem), g.input([]dim{half}, even.elem)
		g.show(part.typ(), "vector.scalable.extract %s[%d] : %s from %s", long.name, half.size, part.typ(), long.typ())
		g.show(long.typ(), "vector.scalable.insert %s, %s[%d] : %s into %s", part.name, long.name, half.size, part.typ(), long.typ())
	}
}

func (g *generator) bitCast() {
	wide := g.input(g.dims(1, 2), "i32")
	narrow := g.input(widened(wide.dims, 4), "i8")
	g.show(narrow.typ(), "vector.bitcast %s : %s to %s", wide.name, wide.typ(), narrow.typ())
	g.show(wide.typ(), "vector.bitcast %s : %s to %s", narrow.name, narrow.typ(), wide.typ())
}

func (g *generator) masks() {
	dims := g.dims(1, 3)
	var bounds []string
	var constants []int
	for _, d := range dims {
		bounds, constants = append(bounds, g.index(g.IntN(d.size+3)-1)), append(constants, d.size)
		if !d.scalable {
			constants[len(constants)-1] -= g.IntN(d.size)
		}
	}
	t := typeOf(dims, "i1")
	g.show(t, "vector.create_mask %s : %s", join(bounds), t)
	g.show(t, "vector.constant_mask [%s] : %s", join(constants), t)
}

func (g *generator) reduction() {
	v := g.input(g.dims(1, 1), g.elem())
	operands := v.name
	if g.portable || g.flip() {
		operands += ", " + g.input(nil, v.elem).name
	}
	g.showMasked(v.dims, v.elem, "vector.reduction <%s>, %s : %s into %s", g.kind(v.elem), operands, v.typ(), v.elem)
}

func (g *generator) multiReduction() {
	v := g.input(g.dims(1, 3), g.elem())
	var reduced []int
	var kept []dim
	for i, d := range v.dims {
		if g.flip() || i == len(v.dims)-1 && len(reduced) == 0 && g.portable {
			reduced = append(reduced, i)
		} else {
			kept = append(kept, d)
		}
	}
	acc := g.input(kept, v.elem)
	g.showMasked(v.dims, acc.typ(), "vector.multi_reduction <%s>, %s, %s [%s] : %s to %s",
		g.kind(v.elem), v.name, acc.name, join(reduced), v.typ(), acc.typ())
}

func mapOf(loops int, results []int) string {
	name := func(loops []int) (names []string) {
		for _, loop := range loops {
			if loop < 0 {
				names = append(names, "0")
			} else {
				names = append(names, fmt.Sprint("d", loop))
			}
		}
		return names
	}
	all := make([]int, loops)
	for i := range all {
		all[i] = i
	}
	return fmt.Sprintf("affine_map<(%s) -> (%s)>", join(name(all)), join(name(results)))
}

func (g *generator) contract() {
	loops, reduced := g.dims(1, 4), -1
	iterators := make([]string, len(loops))
	var uses [3][]int
	for len(uses[0]) == 0 || reduced < 0 {
		uses = [3][]int{}
		for _, loop := range g.order(loops) {
			role := g.IntN(4)
			iterators[loop] = `"parallel"`
			if role == 0 {
				iterators[loop], reduced = `"reduction"`, loop
			}
			for _, operand := range [][]int{{0, 1}, {0, 1, 2}, {0, 2}, {1, 2}}[role] {
				uses[operand] = append(uses[operand], loop)
			}
		}
	}
	var operands [3]value
	var maps []string
	elems := [][3]string{{"f32", "f32", "f32"}, {"i32", "i32", "i32"}, {"i8", "i8", "i32"}, {"f32", "f32", "f64"}}[g.IntN(4)]
	kind := g.kind(elems[0])
	if g.portable {
		elems[2], kind = elems[0], "add"
	}
	for i := range uses {
		uses[i] = selected(uses[i], g.order(selected(loops, uses[i])))
		operands[i], maps = g.input(selected(loops, uses[i]), elems[i]), append(maps, mapOf(len(loops), uses[i]))
	}
	if g.portable {
		loops = nil
	}
	g.showMasked(loops, operands[2].typ(),
		"vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} %s, %s, %s : %s, %s into %s",
		join(maps), join(iterators), kind, operands[0].name, operands[1].name, operands[2].name,
		operands[0].typ(), operands[1].typ(), operands[2].typ())
}

func (g *generator) outerProduct() {
	acc := g.input(g.dims(1, 2), g.elem())
	lhs, rhs := g.input(acc.dims[:1], acc.elem), g.input(acc.dims[1:], acc.elem)
	g.show(acc.typ(), "vector.outerproduct %s, %s : %s, %s", lhs.name, rhs.name, lhs.typ(), rhs.typ())
	g.showMasked(acc.dims, acc.typ(), "vector.outerproduct %s, %s, %s {kind = #vector.kind<%s>} : %s, %s",
		lhs.name, rhs.name, acc.name, g.kind(acc.elem), lhs.typ(), rhs.typ())
	if acc.elem[0] == 'f' {
		g.show(acc.typ(), "vector.fma %s, %s, %s : %s", acc.name, g.input(acc.dims, acc.elem).name, acc.name, acc.typ())
	}
}

func (g *generator) scan() {
	v := g.input(g.dims(2, 3), g.elem())
	along := g.IntN(len(v.dims))
	if g.portable { // MLIR has no pass that lowers a scan
		return
	}
	if v.dims[along].scalable {
		along = 0
	}
	initial := g.input(slices.Concat(v.dims[:along], v.dims[along+1:]), v.elem)
	g.line("%%scan:2 = vector.scan <%s>, %s, %s {inclusive = %v, reduction_dim = %d} : %s, %s",
		g.kind(v.elem), v.name, initial.name, g.flip(), along, v.typ(), initial.typ())
	g.line("vector.print %%scan#0 : %s", v.typ())
	g.line("vector.print %%scan#1 : %s", initial.typ())
}
