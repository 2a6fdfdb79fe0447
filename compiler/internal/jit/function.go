// Package jit turns a small language of integer and float operations into machine code, and runs it.
// It allocates registers and picks instructions; Go's own assembler, as a library, encodes them.
//
// The code never calls Go. It stops at an exit, where Go may read and set its variables and then let
// it go on. Its frames are on a stack of its own, so a [Thread] can stay stopped for any time. Go cannot
// preempt the code, so every loop must reach an exit before long.
package jit

import "math/bits"

// Class is what kind of number a variable holds.
type Class uint8

// The classes.
const (
	Int    Class = iota // 64 bits
	Single              // an IEEE 754 binary32
	Double              // a binary64
)

// Var is a variable or a constant of one function. The zero Var is neither.
type Var int32

// Label is a place in one function.
type Label int32

// Op is an operation.
type Op uint8

// The operations on integers. A shift's amount must be below 64, a divisor must not be 0, and a
// signed quotient must fit.
const (
	Add Op = iota + 1
	Sub
	Mul
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftRightSigned
	Div
	DivSigned
	Rem
	RemSigned
	MulHigh
	MulHighSigned
	LeadingZeros
	TrailingZeros
	SignExtend8
	SignExtend16
	SignExtend32

	// The operations on floats, which round to nearest. A NaN that they give may have any bits.
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	Sqrt
	Floor
	Ceil
	Trunc
	RoundEven

	// The conversions.
	IntToSingle // from a signed integer
	IntToDouble
	FloatToInt // toward zero; the result must fit a signed integer
	SingleToDouble
	DoubleToSingle
	HalfToSingle // from the bits of a binary16
	SingleToHalf

	// The operations that have methods of their own.
	move
	fusedMultiplyAdd
	load
	store
	compare // sets the flags for the next instruction
	test
	choose
	jumpIf
	jumpOnOverflow // after an Add, a Sub or a Mul of a and b, which it does itself
	jump
	bind
	enter // defines its variables, from Go
	params
	exit
	stop
	needRoom
	call
	ret
)

// Cond is a comparison of two variables of one class.
type Cond uint8

// The conditions. On floats only Equal to Greater and Unordered apply, and only Unordered if an operand
// may be a NaN.
const (
	Equal Cond = iota
	NotEqual
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
	Below // unsigned
	AboveOrEqual
	BelowOrEqual
	Above
	NoCommonBit
	CommonBit
	Unordered
	ordered
)

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

type instruction struct {
	op, checked  Op
	cond         Cond
	onFloats     bool // the flags are from a comparison of floats
	size         uint8
	dst, a, b, c Var
	label        Label
	number       int32 // an offset in memory, or the id of an exit
	weight       float32
	uses, defs   []Var
}

type variable struct {
	class   Class
	isConst bool
	bits    uint64
}

// Function is the code of one function, while it is built.
type Function struct {
	// Weight is about how often the next instructions run, beside others. Registers go to the
	// variables that weigh most.
	Weight float32

	vars      []variable
	constants map[variable]Var
	code      []instruction
	cold      []instruction // goes after code
	labels    Label
}

// NewFunction returns a function with no code.
func NewFunction() *Function {
	return &Function{Weight: 1, vars: make([]variable, 1), constants: map[variable]Var{}}
}

// Len returns how many instructions there are.
func (f *Function) Len() int { return len(f.code) + len(f.cold) }

// Var returns a new variable.
func (f *Function) Var(class Class) Var {
	f.vars = append(f.vars, variable{class: class})
	return Var(len(f.vars) - 1)
}

// Const returns an integer constant.
func (f *Function) Const(bits uint64) Var { return f.ConstOf(Int, bits) }

// ConstOf returns the constant of a class that has some bits.
func (f *Function) ConstOf(class Class, bits uint64) Var {
	key := variable{class, true, bits}
	v, ok := f.constants[key]
	if !ok {
		v = f.Var(class)
		f.vars[v], f.constants[key] = key, v
	}
	return v
}

// ConstBits returns the bits of a constant, and false for a variable.
func (f *Function) ConstBits(v Var) (uint64, bool) { return f.vars[v].bits, f.vars[v].isConst }

// ClassOf returns the class of a variable or a constant.
func (f *Function) ClassOf(v Var) Class { return f.vars[v].class }

func (f *Function) emit(in instruction) Var {
	in.weight = f.Weight
	f.code = append(f.code, in)
	return in.dst
}

// Move gives a variable the bits of another, which may have another class.
func (f *Function) Move(to, from Var) {
	if to != from {
		f.emit(instruction{op: move, dst: to, a: from})
	}
}

// As returns the bits of a variable in a class.
func (f *Function) As(class Class, v Var) Var {
	if f.ClassOf(v) == class {
		return v
	}
	if bits, ok := f.ConstBits(v); ok {
		return f.ConstOf(class, bits)
	}
	return f.emit(instruction{op: move, dst: f.Var(class), a: v})
}

// Unary returns a new variable with the result of an operation.
func (f *Function) Unary(op Op, a Var) Var {
	class := f.ClassOf(a)
	switch op {
	case IntToSingle, DoubleToSingle, HalfToSingle:
		class = Single
	case IntToDouble, SingleToDouble:
		class = Double
	case FloatToInt, SingleToHalf:
		class = Int
	}
	return f.emit(instruction{op: op, dst: f.Var(class), a: a})
}

// Binary returns the result of an operation: a new variable, unless a constant or an operand will do.
func (f *Function) Binary(op Op, a, b Var) Var {
	if simple := f.simplify(op, a, b); simple != 0 {
		return simple
	}
	return f.emit(instruction{op: op, dst: f.Var(f.ClassOf(a)), a: a, b: b})
}

// simplify returns what an operation with a constant comes to, or 0.
func (f *Function) simplify(op Op, a, b Var) Var {
	x, knownA := f.ConstBits(a)
	y, knownB := f.ConstBits(b)
	switch {
	case knownA && knownB && op == Add:
		return f.Const(x + y)
	case knownA && knownB && op == Mul:
		return f.Const(x * y)
	case knownA && knownB && op == And:
		return f.Const(x & y)
	case knownA && knownB && op == Or:
		return f.Const(x | y)
	case knownA && (op == Add || op == Mul || op == And || op == Or) && !knownB:
		return f.simplify(op, b, a)
	case !knownB:
		return 0
	case y == 0 && (op == Add || op == Sub || op == Or || op == Xor || op >= ShiftLeft && op <= ShiftRightSigned),
		y == 1 && op == Mul, y == 1<<64-1 && op == And:
		return a
	case op == Mul && y != 0 && y&(y-1) == 0:
		return f.Binary(ShiftLeft, a, f.Const(uint64(bits.TrailingZeros64(y))))
	}
	return 0
}

// Checked is Binary for an Add, a Sub or a Mul, and goes to a label if the signed result overflows.
func (f *Function) Checked(op Op, a, b Var, overflow Label) Var {
	return f.emit(instruction{op: jumpOnOverflow, checked: op, dst: f.Var(Int), a: a, b: b, label: overflow})
}

// FusedMultiplyAdd returns a new variable with a × b + c, rounded once.
func (f *Function) FusedMultiplyAdd(a, b, c Var) Var {
	return f.emit(instruction{op: fusedMultiplyAdd, dst: f.Var(f.ClassOf(a)), a: a, b: b, c: c})
}

// Load returns a new variable with the 1, 2, 4 or 8 bytes at an address plus an offset, zero-extended.
func (f *Function) Load(class Class, size int, address Var, offset int) Var {
	return f.emit(instruction{op: load, dst: f.Var(class), a: address, size: uint8(size), number: int32(offset)})
}

// Store is the inverse of Load.
func (f *Function) Store(size int, address Var, offset int, value Var) {
	f.emit(instruction{op: store, a: address, b: value, size: uint8(size), number: int32(offset)})
}

// setFlags emits a comparison, and returns the start of the instruction that must follow it.
func (f *Function) setFlags(cond Cond, a, b Var) instruction {
	op := compare
	if cond == NoCommonBit || cond == CommonBit {
		op, cond = test, cond-NoCommonBit+Equal
	}
	f.emit(instruction{op: op, a: a, b: b})
	return instruction{cond: cond, onFloats: f.ClassOf(a) != Int}
}

// AlwaysHolds reports whether a condition on integers is known to hold.
func (f *Function) AlwaysHolds(cond Cond, a, b Var) bool {
	x, knownA := f.ConstBits(a)
	y, knownB := f.ConstBits(b)
	known := knownA && knownB
	switch cond {
	case Equal:
		return a == b
	case NotEqual:
		return known && x != y
	case Below:
		return known && x < y
	case Above:
		return known && x > y
	case BelowOrEqual:
		return knownB && y == 1<<64-1
	case NoCommonBit:
		return known && x&y == 0
	}
	return false
}

// Choose returns a new variable with the integer yes if a condition holds of a and b, and else no.
func (f *Function) Choose(cond Cond, a, b, yes, no Var) Var {
	in := f.setFlags(cond, a, b)
	in.op, in.dst, in.a, in.b = choose, f.Var(Int), yes, no
	return f.emit(in)
}

// JumpIf goes to a label if a condition holds of a and b.
func (f *Function) JumpIf(cond Cond, a, b Var, to Label) {
	in := f.setFlags(cond, a, b)
	in.op, in.label = jumpIf, to
	f.emit(in)
}

// NewLabel returns a label that Bind must place.
func (f *Function) NewLabel() Label {
	f.labels++
	return f.labels
}

// Bind puts a label before the next instruction.
func (f *Function) Bind(l Label) { f.emit(instruction{op: bind, label: l}) }

// Jump goes to a label.
func (f *Function) Jump(to Label) { f.emit(instruction{op: jump, label: to}) }

// Cold puts what build emits out of the way of the code around it, with little weight. It must start
// with a label and must not run off its end.
func (f *Function) Cold(build func()) {
	code, weight := f.code, f.Weight
	f.code, f.Weight = nil, weight/256
	build()
	f.cold = append(f.cold, f.code...)
	f.code, f.Weight = code, weight
}

// Entry returns a place where a Thread can start, once it has set some variables. No code may run into it.
func (f *Function) Entry(set []Var) Label {
	l := f.NewLabel()
	f.emit(instruction{op: enter, label: l, defs: set})
	return l
}

// Exit stops the Thread with an id. It may then read some variables, must set others, and goes on
// from the label that Exit returns.
func (f *Function) Exit(id int, read, set []Var) Label {
	l := f.NewLabel()
	f.emit(instruction{op: exit, number: int32(id), label: l, uses: read, defs: set})
	return l
}

// Stop is an Exit from which the function does not go on.
func (f *Function) Stop(id int, read []Var) {
	f.emit(instruction{op: stop, number: int32(id), uses: read})
}

// Params returns the place that a Call may go to, with as many arguments. No code may run into it.
func (f *Function) Params(vars []Var) Label {
	l := f.NewLabel()
	f.emit(instruction{op: params, label: l, defs: vars})
	return l
}

// Call runs the function whose Params is at an address. If the stack has no room, it goes to a label instead.
func (f *Function) Call(address Var, args, results []Var, noRoom Label) {
	f.emit(instruction{op: needRoom, label: noRoom})
	f.emit(instruction{op: call, a: address, uses: args, defs: results})
}

// Return ends a function that was called.
func (f *Function) Return(results []Var) { f.emit(instruction{op: ret, uses: results}) }
