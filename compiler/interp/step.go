package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Do is the meaning of an operation that is not elementwise: it reads operands from x and sets
// every result. Such an operation is not folded by evaluation.
type Do func(x Step)

// Prepare is like Do, with a first part that runs once for each operation to read its attributes.
type Prepare func(op *ir.Op) Do

// Constants returns nil.
func (Do) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// Constants returns nil.
func (Prepare) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// Step is one run of one operation. Op is the operation, and the Machine's methods are at hand.
type Step struct {
	*frame
	*general
}

// general is a compiled operation that has no instruction of its own.
type general struct {
	Op       *ir.Op
	do       Do
	in, out  []slot
	widths   []int32 // of the operands
	bodies   []body
	shortcut any       // what machine code may do in its place; see shortcut.go
	nest     *nestCode // its region's, once it has been tried
	nestHeat int
	inPlace  bool // nothing else can see the array that it updates
	nesting  int  // how many regions of its function are around it
}

// In returns operand i.
func (x Step) In(i int) Value { return x.slots[x.in[i]] }

// Ins returns all of the operands, in a new slice.
func (x Step) Ins() []Value { return x.Range(0, len(x.in)) }

// Range returns n operands from start, in a new slice.
func (x Step) Range(start, n int) []Value {
	values := make([]Value, n)
	for i := range values {
		values[i] = x.In(start + i)
	}
	return values
}

// Group returns the operands of the named slot, in a new slice.
func (x Step) Group(name string) []Value { return x.Range(x.Op.GroupSpan(name)) }

// Defined returns operand i. It is undefined behaviour if that is poison.
func (x Step) Defined(i int) Value { return *x.defined(i) }

func (x Step) defined(i int) *Value {
	v := &x.slots[x.in[i]]
	if v.Poison {
		x.failOnPoison(i)
	}
	return v
}

func (x Step) failOnPoison(operand int) {
	x.at = x.Op
	x.Undefined("operand #%d of '%s' is poison", operand, x.Op.Name())
}

// Int returns integer operand i, sign-extended. It must be defined.
func (x Step) Int(i int) int64 {
	v, width := x.defined(i), int(x.widths[i])
	if width > 64 {
		return v.Int(width).Int64()
	}
	return num.SignExtend(v.Bits, uint(width))
}

// AppendInts appends n integer operands from start, as Int gives them.
func (x Step) AppendInts(to []int64, start, n int) []int64 {
	for i := range n {
		to = append(to, x.Int(start+i))
	}
	return to
}

// Ints returns the integer operands of the named slot, as Int gives them.
func (x Step) Ints(name string) []int64 {
	start, n := x.Op.GroupSpan(name)
	return x.AppendInts(make([]int64, 0, n), start, n)
}

// Bool returns i1 operand i, which must be defined.
func (x Step) Bool(i int) bool { return x.defined(i).Bits != 0 }

// Array returns vector, tensor or aggregate operand i. Poison of a static shape is an array of
// poison, and of any other shape undefined behaviour.
func (x Step) Array(i int) *Array {
	if t := x.Op.Operand(i).Type(); x.In(i).Poison && ir.HasStaticShape(t) {
		return x.NewArray(ir.ElemOrSelf(t), x.ShapeOf(t))
	}
	return x.defined(i).Ref.(*Array)
}

// MemRef returns memref operand i, which must be defined.
func (x Step) MemRef(i int) *MemRef { return x.defined(i).Ref.(*MemRef) }

// Out sets result i.
func (x Step) Out(i int, v Value) { x.slots[x.out[i]] = v }

// OutInt sets integer or index result i.
func (x Step) OutInt(i int, n int64) { x.Out(i, x.FromInt(x.Op.Result(i).Type(), n)) }

// Outs sets all of the results.
func (x Step) Outs(values []Value) {
	if len(values) != len(x.out) {
		x.Undefined("'%s' gets %d values for its %d results", x.Op.Name(), len(values), len(x.out))
	}
	for i, v := range values {
		x.Out(i, v)
	}
}

// outsFrom sets all of the results to a terminator's operands.
func (x Step) outsFrom(exit Step) {
	if len(exit.in) != len(x.out) {
		x.Outs(exit.Ins()) // which reports it
	}
	for i := range x.out {
		x.Out(i, exit.In(i))
	}
}

// Run runs one of the operation's regions, and returns the terminator that left it, whose operands
// and regions are then at hand. That Step's Op is nil if the region ends without one.
func (x Step) Run(region int, args ...Value) Step {
	x.at = x.Op
	x.Charge(1)
	exit := x.enter(&x.bodies[region], args)
	x.at = x.Op
	return exit
}

// WithState calls run, during which the operations in x's regions get state from State.
func (x Step) WithState(state any, run func()) {
	outer := x.state
	x.state = state
	run()
	x.state = outer
}

// State returns what the nearest enclosing operation gave to WithState.
func (x Step) State() any { return x.state }
