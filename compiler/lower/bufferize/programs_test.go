package bufferize_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// The types of a random program's values.
const (
	matrix = "tensor<4x4xi32>"
	row    = "tensor<4xi32>"
	scalar = "i32"
	index  = "index"
)

// program writes a random program that updates, slices and passes round a few small tensors, and
// prints some of them. It has no undefined behaviour.
type program struct {
	*rand.Rand
	strings.Builder
	visible map[string][]string // the values of each type
	names   int
	callees int // the functions that may be called
}

func randomProgram(seed uint64) string {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0))}
	p.line("#each = affine_map<(i, j) -> (i, j)>\n#swap = affine_map<(i, j) -> (j, i)>")
	for ; p.callees < 2; p.callees++ {
		p.line("func.func %s @f%d(%%a: %s, %%b: %[3]s) -> (%[3]s, %[3]s) {", p.oneOf("", "private"), p.callees, matrix)
		p.start("%a", "%b")
		p.statements(2)
		p.line("return %s, %s : %s, %[3]s\n}", p.pick(matrix), p.pick(matrix), matrix)
	}
	p.line("func.func @main() {")
	p.start()
	p.statements(3)
	p.statements(3)
	for range 3 {
		p.print(p.pick(matrix))
	}
	p.line("return\n}")
	return p.String()
}

func (p *program) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *program) oneOf(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *program) name() string {
	p.names++
	return "%v" + strconv.Itoa(p.names)
}

func (p *program) add(t string, values ...string) { p.visible[t] = slices.Concat(p.visible[t], values) }

// pick favours recent values, so that many older ones are dead and can be overwritten.
func (p *program) pick(t string) string {
	values := p.visible[t]
	return values[len(values)-1-min(int(p.ExpFloat64()*1.5), len(values)-1)]
}

func (p *program) define(t, format string, args ...any) string {
	v := p.name()
	p.line("%s = %s", v, fmt.Sprintf(format, args...))
	p.add(t, v)
	return v
}

func (p *program) start(arguments ...string) {
	p.visible = map[string][]string{}
	for i := range 4 {
		p.line("%%c%d = arith.constant %[1]d : index", i)
		p.add(index, "%c"+strconv.Itoa(i))
	}
	p.line("%%empty = tensor.empty() : %s", matrix)
	p.define(scalar, "arith.constant %d : i32", p.IntN(100))
	p.define(row, "arith.constant dense<[3, 1, 4, 15]> : %s", row)
	p.define(matrix, "arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]> : %s", matrix)
	p.add(matrix, arguments...)
}

func (p *program) print(m string) {
	i, j, x := p.name(), p.name(), p.name()
	p.line("affine.for %s = 0 to 4 { affine.for %s = 0 to 4 {", i, j)
	p.line("%s = tensor.extract %s[%s, %s] : %s\nvector.print %[1]s : i32\n} }", x, m, i, j, matrix)
}

func (p *program) condition() string {
	return p.define("i1", "arith.trunci %s : i32 to i1", p.element())
}

func (p *program) element() string {
	return p.define(scalar, "tensor.extract %s[%s, %s] : %s", p.pick(matrix), p.pick(index), p.pick(index), matrix)
}

func (p *program) slice() string {
	return fmt.Sprintf(p.oneOf("[%s, 0] [1, 4] [1, 1]", "[0, %s] [4, 1] [1, 1]"), p.pick(index))
}

func (p *program) statements(depth int) {
	for range 1 + p.IntN(4) {
		if depth > 0 && p.IntN(3) == 0 {
			p.control(depth - 1)
		} else {
			p.simple()
		}
	}
}

func (p *program) changed(x string) string {
	return p.define(scalar, "arith.addi %s, %s : i32", x, p.pick(scalar))
}

func (p *program) simple() {
	m, other := p.pick(matrix), p.pick(matrix)
	switch p.IntN(12) {
	case 0:
		p.define(matrix, "tensor.insert %s into %s[%s, %s] : %s", p.changed(p.element()), m, p.pick(index), p.pick(index), matrix)
	case 1:
		p.define(row, "tensor.insert %s into %s[%s] : %s", p.changed(p.element()), p.pick(row), p.pick(index), row)
	case 2:
		p.define(row, "tensor.extract_slice %s%s : %s to %s", m, p.slice(), matrix, row)
	case 3:
		p.define(matrix, "tensor.insert_slice %s into %s%s : %s into %s", p.pick(row), m, p.slice(), row, matrix)
	case 4:
		slice := p.slice()
		part := p.define(row, "tensor.extract_slice %s%s : %s to %s", m, slice, matrix, row)
		part = p.define(row, "linalg.add ins(%s, %s : %s, %[3]s) outs(%[1]s : %[3]s) -> %[3]s", part, p.pick(row), row)
		p.statements(0)
		p.define(matrix, "tensor.insert_slice %s into %s%s : %s into %s", part, m, slice, row, matrix)
	case 5:
		p.define(matrix, "linalg.fill ins(%s : i32) outs(%s : %s) -> %[3]s", p.changed(p.pick(scalar)), p.oneOf(m, "%empty"), matrix)
	case 6:
		p.define(matrix, `linalg.generic {indexing_maps = [%s, #each], iterator_types = ["parallel", "parallel"]}
			ins(%s : %s) outs(%s : %[3]s) { ^bb0(%%x: i32, %%y: i32): %%z = arith.addi %%x, %[5]s : i32
			linalg.yield %%z : i32 } -> %[3]s`, p.oneOf("#each", "#swap"), m, matrix, other, p.oneOf("%y", "%x"))
	case 7:
		p.define(matrix, "arith.select %s, %s, %s : %s", p.condition(), m, other, matrix)
	case 8:
		if p.callees > 0 {
			first, second := p.name(), p.name()
			p.line("%s, %s = func.call @f%d(%s, %s) : (%s, %[6]s) -> (%[6]s, %[6]s)", first, second, p.IntN(p.callees), m, other, matrix)
			p.add(matrix, first, second)
		}
	case 9:
		flat := p.define("flat", "tensor.collapse_shape %s [[0, 1]] : %s into tensor<16xi32>", m, matrix)
		flat = p.define("flat", "tensor.insert %s into %s[%s] : tensor<16xi32>", p.changed(p.element()), flat, p.pick(index))
		p.define(matrix, "tensor.expand_shape %s [[0, 1]] output_shape [4, 4] : tensor<16xi32> into %s", flat, matrix)
	case 10:
		p.line("vector.print %s : i32", p.define(scalar, "tensor.extract %s[%s] : %s", p.pick(row), p.pick(index), row))
	default:
		p.line("vector.print %s : i32", p.element())
	}
}

// within runs write with some more values visible, and then forgets all that it defined.
func (p *program) within(types, values []string, write func()) {
	outer := maps.Clone(p.visible)
	for i, t := range types {
		p.add(t, values[i])
	}
	write()
	p.visible = outer
}

// each returns a list with an entry for each type.
func each(types []string, entry func(i int, t string) string) string {
	var entries []string
	for i, t := range types {
		entries = append(entries, entry(i, t))
	}
	return strings.Join(entries, ", ")
}

func (p *program) control(depth int) {
	types := []string{matrix, p.oneOf(matrix, row)}[:1+p.IntN(2)]
	var results, args []string
	for range types {
		results, args = append(results, p.name()), append(args, p.name())
	}
	list, named := strings.Join(types, ", "), strings.Join(results, ", ")
	inits := each(types, func(i int, t string) string { return args[i] + " = " + p.pick(t) })
	body := func(argTypes, values []string) {
		p.within(argTypes, values, func() {
			p.statements(depth)
			p.line("scf.yield %s : %s", p.picks(types), list)
		})
	}
	counter := p.name()
	switch p.IntN(6) {
	case 0, 1:
		p.line("%s = scf.if %s -> (%s) {", named, p.condition(), list)
		body(nil, nil)
		p.line("} else {")
		body(nil, nil)
	case 2:
		p.line("%s = scf.for %s = %%c0 to %s step %%c1 iter_args(%s) -> (%s) {", named, counter, p.oneOf("%c3", p.pick(index)), inits, list)
		body(slices.Concat(types, []string{index}), append(args, counter))
	case 3:
		p.whileLoop(depth, types, results, args)
	case 4:
		p.line("%s = scf.execute_region -> (%s) {", named, list)
		p.within(nil, nil, func() { p.branches(depth, types, args) })
	default:
		types, results = types[:1], results[:1]
		p.line("%s = scf.forall (%s) in (4) shared_outs(%s = %s) -> (%s) {", results[0], counter, args[0], p.pick(matrix), matrix)
		p.within([]string{matrix, index}, []string{args[0], counter}, func() {
			p.define(row, "tensor.extract_slice %s[%s, 0] [1, 4] [1, 1] : %s to %s", args[0], counter, matrix, row)
			p.define(row, "tensor.insert %s into %s[%s] : %s", p.changed(p.element()), p.pick(row), p.pick(index), row)
			p.statements(depth)
			p.line("scf.forall.in_parallel { tensor.parallel_insert_slice %s into %s[%s, 0] [1, 4] [1, 1] : %s into %s }",
				p.pick(row), args[0], counter, row, matrix)
		})
	}
	p.line("}")
	for i, t := range types {
		p.add(t, results[i])
	}
}

func (p *program) picks(types []string) string {
	return each(types, func(_ int, t string) string { return p.pick(t) })
}

func (p *program) whileLoop(depth int, types, results, args []string) {
	list, counter := strings.Join(types, ", "), p.name()
	inits := each(types, func(i int, t string) string { return args[i] + " = " + p.pick(t) })
	p.line("%s, %s = scf.while (%s, %s = %%c0) : (%s, index) -> (%[5]s, index) {", strings.Join(results, ", "), p.name(), inits, counter, list)
	p.within(types, args, func() {
		p.statements(depth)
		p.line("scf.condition(%s) %s, %s : %s, index", p.define("i1", "arith.cmpi ult, %s, %%c2 : index", counter), p.picks(types), counter, list)
	})
	p.line("} do { ^bb0(%s, %s: index):", each(types, func(i int, t string) string { return args[i] + ": " + t }), counter)
	p.within(types, args, func() {
		p.statements(depth)
		p.line("scf.yield %s, %s : %s, index", p.picks(types), p.define("next", "arith.addi %s, %%c1 : index", counter), list)
	})
}

// branches writes a loop of blocks, whose body may be skipped.
func (p *program) branches(depth int, types, args []string) {
	list, counter := strings.Join(types, ", "), p.name()
	p.statements(depth)
	p.line("cf.br ^head(%s, %%c0 : %s, index)", p.picks(types), list)
	p.line("^head(%s, %s: index):", each(types, func(i int, t string) string { return args[i] + ": " + t }), counter)
	p.within(types, args, func() {
		p.statements(depth)
		next := p.define("next", "arith.addi %s, %%c1 : index", counter)
		p.line("cf.cond_br %s, ^test, ^exit\n^test:", p.define("i1", "arith.cmpi ult, %s, %%c2 : index", counter))
		p.within(nil, nil, func() {
			p.line("cf.cond_br %s, ^body, ^head(%s, %s : %s, index)\n^body:", p.condition(), p.picks(types), next, list)
			p.statements(depth)
			p.line("cf.br ^head(%s, %s : %s, index)\n^exit:", p.picks(types), next, list)
		})
		p.statements(depth)
		p.line("scf.yield %s : %s", p.picks(types), list)
	})
}
