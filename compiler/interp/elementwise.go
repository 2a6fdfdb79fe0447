package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Elementwise is the meaning of an operation on integers and floats that maps over vectors and
// tensors. A poison operand gives poison results.
type Elementwise struct {
	// Kernel returns what one operation does to scalars.
	Kernel func(s Site) Kernel
	// Foldable, if set, may refuse to fold an evaluation, for instance one that depends on the target.
	Foldable func(s Site, in, out []num.Int) bool
}

// Kernel is a computation on the bits of scalars.
type Kernel struct {
	Eval func(in, out []num.Int) num.Fault
	// Word, if set, is the same for one result and up to three operands, all of at most 64 bits.
	Word func(x, y, z uint64) (uint64, num.Fault)
	// Divides makes a poison second operand undefined behaviour.
	Divides bool

	form form
}

// form says which of package num's kernels a Kernel applies, and to what. That lets the interpreter,
// the loops over arrays and machine code each have a quicker way to the same result.
type form struct {
	kernel   any        // a kernel, a predicate or a num.Rounding for a cast between floats; nil if it is none
	width    uint       // of an integer operand
	to       uint       // that of a cast's integer result
	format   num.Format // of a float operand
	toFormat num.Format // that of a cast's float result
	flags    num.Flags
	finite   bool // fast-math flags make some infinities or NaNs poison
}

// Site is an operation together with the width of index where it is evaluated.
type Site struct {
	*ir.Op
	IndexWidth int
	Reading    Reading
}

func (m *Machine) site(op *ir.Op) Site { return Site{op, m.layout.IndexWidth, m.Reading()} }

// InWidth returns the width of operand i, or of its elements.
func (s Site) InWidth(i int) int { return widthOf(s.Operand(i).Type(), s.IndexWidth) }

// OutWidth returns the width of result i, or of its elements.
func (s Site) OutWidth(i int) int { return widthOf(s.Result(i).Type(), s.IndexWidth) }

// InFormat returns the format of float operand i, or of its elements.
func (s Site) InFormat(i int) num.Format { return ir.FloatFormat(s.Operand(i).Type()) }

// OutFormat returns the format of the float result, or of its elements.
func (s Site) OutFormat() num.Format { return ir.FloatFormat(s.Type()) }

// FoldIf returns the meaning with a Foldable hook.
func (e Elementwise) FoldIf(foldable func(s Site, in, out []num.Int) bool) Elementwise {
	e.Foldable = foldable
	return e
}

// Unfolded returns the meaning for an operation that MLIR does not fold.
func (e Elementwise) Unfolded() Elementwise {
	return e.FoldIf(func(Site, []num.Int, []num.Int) bool { return false })
}

// Opaque is a type with elements that the interpreter cannot reach. An [Elementwise] operation that
// gives one is unsupported.
type Opaque interface {
	ir.Type
	HidesElements()
}

func (e Elementwise) compile(c *compiler, op *ir.Op) {
	site := c.site(op)
	if ir.IsMemRef(op.Type()) {
		c.do(op, func(x Step) { x.Unsupported("'%s' cannot run on a memref", op.Name()) })
		return
	}
	if ir.Is[Opaque](op.Type()) {
		c.Unsupported("'%s' cannot run on '%v'", op.Name(), op.Type())
	}
	k := e.Kernel(site).withFastMath(op)
	values := slices.Concat(op.Operands(), op.Results())
	isWide := slices.ContainsFunc(values, func(v *ir.Value) bool { return c.Width(v.Type()) > 64 })
	switch {
	case slices.ContainsFunc(values, func(v *ir.Value) bool { return ir.Is[ir.Shaped](v.Type()) }):
		g := c.do(op, k.onArrays)
		if k.Word != nil && !isWide {
			g.shortcut = &mapping{&k}
		}
	case k.Word == nil || isWide:
		g := c.do(op, nil)
		g.do = k.onScalars(g)
	default:
		operand := func(i int) slot { return c.slot(op.Operand(min(i, op.NumOperands()-1))) }
		c.emit(instr{code: word, kernel: &k, op: op, dst: c.slot(op.Result(0)), a: operand(0), b: operand(1), c: operand(2)})
	}
}

// onScalars runs the kernel on scalars of any width.
func (k Kernel) onScalars(g *general) Do {
	in, out, widths := make([]num.Int, len(g.in)), make([]num.Int, len(g.out)), make([]int, len(g.in))
	for i, width := range g.widths {
		widths[i] = int(width)
	}
	return func(x Step) {
		poison := x.apply(&k, widths, x.In, in, out)
		for i, bits := range out {
			x.Out(i, FromBits(bits).poisonIf(poison))
		}
	}
}

// onArrays runs the kernel on each element. A scalar operand stands for all of them.
func (k Kernel) onArrays(x Step) {
	operands, results := make([]*Array, len(x.in)), make([]*Array, len(x.out))
	shape := x.operandArrays(operands)
	for i, a := range operands {
		if a == nil {
			operands[i] = x.NewZeros(x.Op.Operand(i).Type(), shape)
			operands[i].Fill(x.In(i))
		}
	}
	for i := range results {
		results[i] = x.NewResult(i, shape)
	}
	x.Map(k, results, operands...)
}

// apply runs a kernel on scalars of the given widths, and reports whether what it left in out is poison.
func (m *Machine) apply(k *Kernel, widths []int, operand func(i int) Value, in, out []num.Int) (poison bool) {
	for i := range in {
		v := operand(i)
		in[i], poison = v.Int(widths[i]), poison || v.Poison
		m.stopOnFault(num.OK, v.Poison && i == 1 && k.Divides)
	}
	fault := k.Eval(in, out)
	m.stopOnFault(fault, false)
	return poison || fault != num.OK
}

// Map sets each element of the results by a kernel from that of the operands, which have as many.
// It runs on every core, so the kernel must keep no state.
func (m *Machine) Map(k Kernel, results []*Array, operands ...*Array) {
	widths, words := make([]int, len(operands)), k.Word != nil && results[0].size > 0
	for i, a := range operands {
		widths[i], words = m.Width(a.elem), words && a.size > 0
	}
	if words && m.tryMap(word, &k, results[0], operands) {
		return
	}
	m.Parallel(results[0].length, 1, func(start, end int) {
		if words {
			m.mapWords(&k, results[0], operands, start, end)
			return
		}
		in, out := make([]num.Int, len(operands)), make([]num.Int, len(results))
		for at := start; at < end; at++ {
			poison := m.apply(&k, widths, func(i int) Value { return operands[i].At(at) }, in, out)
			for i, bits := range out {
				results[i].Set(at, FromBits(bits).poisonIf(poison))
			}
		}
	})
}

func (m *Machine) mapWords(k *Kernel, result *Array, operands []*Array, start, end int) {
	last := len(operands) - 1
	a, b, c := operands[0], operands[min(1, last)], operands[min(2, last)]
	for at := start; at < end; at++ {
		x, y, z := a.number(at), b.number(at), c.number(at)
		bits, fault := k.Word(x.Bits, y.Bits, z.Bits)
		m.stopOnFault(fault, k.Divides && y.Poison)
		result.setNumber(at, Value{Bits: bits, Poison: x.Poison || y.Poison || z.Poison || fault != num.OK})
	}
}

func (v Value) poisonIf(poison bool) Value {
	v.Poison = poison
	return v
}

// operandArrays fills arrays with the operands that are shaped, which must have the one shape.
func (x Step) operandArrays(arrays []*Array) (shape []int64) {
	shaped := false
	for i := range arrays {
		if !ir.Is[ir.Shaped](x.Op.Operand(i).Type()) {
			continue
		}
		arrays[i] = x.Array(i)
		if shaped && !slices.Equal(shape, arrays[i].Shape) {
			x.Undefined("the operands have the shapes %v and %v", shape, arrays[i].Shape)
		}
		shape, shaped = arrays[i].Shape, true
	}
	return shape
}

// Select is the meaning of a choice by operand 0 between operands 1 and 2, of any type. Only the
// chosen one can make it poison.
var Select ir.Meaning = instructions(func(c *compiler, op *ir.Op) {
	if !ir.Is[ir.Shaped](op.Operand(0).Type()) {
		s := c.slotsOf(op.Operands())
		c.emit(instr{code: choose, dst: c.slot(op.Result(0)), a: s[0], b: s[1], c: s[2]})
		return
	}
	c.do(op, func(x Step) {
		var in [3]*Array
		shape := x.operandArrays(in[:])
		result := x.NewResult(0, shape)
		if x.tryMap(choose, new(Kernel), result, in[:]) {
			return
		}
		for i := range result.Len() {
			result.Set(i, selected(in[0].At(i), in[1].At(i), in[2].At(i)))
		}
	}).shortcut = laneSelect{}
})
