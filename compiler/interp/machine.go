package interp

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// The limits that apply unless Options sets others.
const (
	DefaultMaxSteps  = 20_000_000_000
	DefaultMaxMemory = 2 << 30
	maxCallDepth     = 100_000
	maxNesting       = 250_000 // of calls and the regions around them, which all take Go's stack
	stepsPerPoll     = 1 << 18
)

// MaxWidth is the width of the widest integers that are folded or run. Types go a thousand times
// wider, where one multiplication takes seconds and each value megabytes.
const MaxWidth = 1 << 14

// Options configures a Machine. The zero Options gives the defaults.
type Options struct {
	Stdout      io.Writer // where the program prints; nil discards it
	IndexWidth  int       // if set, it overrides the data layout's
	MaxSteps    int64     // about one for each operation that runs
	MaxMemory   int64     // in bytes
	ZeroMemory  bool      // new memory holds zeros, rather than poison
	VScale      int64     // what a scalable dimension of a vector is multiplied by; 1 unless set
	Reading     Reading
	MachineCode MachineCode
	Probe       Probe

	// External returns the function to run for a declaration with that name, or nil.
	External func(name string) External
}

// Reading says what to make of the few results on which MLIR's passes do not agree. Comparing a
// Strict run of a program with a Lenient run of its transformed form raises no false alarm over them.
type Reading uint8

// The readings.
const (
	Plain Reading = iota
	// Strict gives poison for maxnum and minnum of +0 and -0, an unrealized cast that drops bits, digits past
	// their outer bound, a reduction of a vector that depends on its order, and a mask's bound past 32 bits.
	// A step that is not positive is undefined even in a loop that does not run.
	Strict
	// Lenient lets affine arithmetic that overflows wrap around, and a vector transfer be out of the
	// bounds of a tensor.
	Lenient
)

// Reading returns the machine's reading.
func (m *Machine) Reading() Reading { return m.options.Reading }

// WrapIndex returns n as an index of the machine's width holds it.
func (m *Machine) WrapIndex(n int64) int64 {
	unused := uint(64-m.layout.IndexWidth) % 64
	return n << unused >> unused
}

// External is a function that the program declares and the host provides. x is the call.
type External func(x Step, args []Value) []Value

// Machine runs the functions of one module, and holds their memory. It is not safe for concurrent
// use, and the module must not change while it lives.
type Machine struct {
	memory
	machineCode
	options    Options
	ctx        context.Context
	layout     *layout.Layout
	described  []ir.Attr // what layout was made from
	symbols    ir.Symbols
	functions  map[*ir.Op]*function
	ownerships map[*ir.Op]*ownership
	alone      map[*ir.Op]*function // for Eval
	at         *ir.Op               // the operation that errors are about
	depth      depth
	warmUp     int      // for tests: how much work is interpreted first, whatever MachineCode says
	frames     []*frame // of the running functions
	fuel       int64    // the steps until the next poll
	steps      int64    // those already taken, counting all of fuel
}

// depth counts the calls that are running, and the regions from which they were made.
type depth struct{ calls, regions int }

// New returns a machine, which stops with the context's error when that ends.
func New(ctx context.Context, options Options) *Machine {
	options.MaxSteps = cmp.Or(options.MaxSteps, DefaultMaxSteps)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	options.VScale = cmp.Or(options.VScale, 1)
	if options.Stdout == nil {
		options.Stdout = io.Discard
	}
	m := &Machine{options: options, ctx: ctx}
	m.UseLayoutOf(nil)
	return m
}

// Reset forgets all memory and allows maxSteps more steps. Compiled functions are kept.
func (m *Machine) Reset(maxSteps int64) {
	m.memory = memory{arrays: heldArrays{census: m.arrays.census}}
	m.fuel, m.steps, m.options.MaxSteps = 0, 0, maxSteps
	for _, memory := range m.invariants {
		memory.known = 0
	}
}

// ForgetCode drops the compiled functions, for when their bodies have changed but no symbol has.
func (m *Machine) ForgetCode() {
	m.functions, m.alone = map[*ir.Op]*function{}, map[*ir.Op]*function{}
	m.ownerships = map[*ir.Op]*ownership{}
	m.machineCode = machineCode{spreads: map[ir.Type]*spread{}, maps: map[mapKey]*nestCode{}}
}

// Stdout returns where the program prints.
func (m *Machine) Stdout() io.Writer { return m.options.Stdout }

// ErrorKind says why a run stopped.
type ErrorKind uint8

// The kinds of error.
const (
	Undefined   ErrorKind = iota // the program has undefined behaviour
	Aborted                      // it failed an assertion, or asked to stop
	Unsupported                  // it needs something that the machine lacks
	OverLimit                    // it took too many steps or too much memory
	Canceled                     // the context ended
)

// Error is why a run stopped, and where.
type Error struct {
	Kind ErrorKind
	*ir.Diagnostic
	Op    *ir.Op    // the one that was running, if known
	Sizes [][]int64 // the shapes, and the single sizes and indices, that the message mentions
}

// Unwrap returns the diagnostic.
func (e *Error) Unwrap() error { return e.Diagnostic }

// Stop ends the run with an error at the current operation. Only a meaning may call it.
func (m *Machine) Stop(kind ErrorKind, format string, args ...any) {
	var loc ir.Loc
	if m.at != nil {
		loc = m.at.Loc
	}
	panic(&Error{kind, ir.Errorf(loc, format, args...), m.at, sizesAmong(args)})
}

// Undefined stops the run for undefined behaviour.
func (m *Machine) Undefined(format string, args ...any) {
	m.Stop(Undefined, "undefined behaviour: "+format, args...)
}

// Unsupported stops the run for something that the machine cannot do.
func (m *Machine) Unsupported(format string, args ...any) { m.Stop(Unsupported, format, args...) }

// Protect calls run, which may use any method, and returns the *Error that stops it, if any.
func (m *Machine) Protect(run func()) (err error) {
	depth, frames, runs := m.depth, len(m.frames), len(m.runs)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err, m.depth = cause, depth
			m.frames, m.runs = m.frames[:frames], m.runs[:runs]
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

// Charge counts steps against the limit. A meaning with a loop of its own calls it.
func (m *Machine) Charge(steps int64) {
	m.fuel -= steps
	if m.fuel < 0 {
		m.refuel()
	}
}

func (m *Machine) refuel() {
	m.steps -= m.fuel
	if m.steps > m.options.MaxSteps {
		m.fuel = 0
		m.Stop(OverLimit, "the program did not finish within the limit of %d steps", m.options.MaxSteps)
	}
	m.fuel = 0
	m.poll()
	m.advanceMarks()
	m.fuel = min(stepsPerPoll, m.options.MaxSteps-m.steps)
	m.steps += m.fuel
}

// Symbol returns what a reference in the current operation names.
func (m *Machine) Symbol(ref *ir.SymbolRefAttr) *ir.Op { return m.SymbolFrom(m.at, ref) }

// SymbolFrom returns what a reference in an operation names.
func (m *Machine) SymbolFrom(op *ir.Op, ref *ir.SymbolRefAttr) *ir.Op {
	symbol := m.symbols.Lookup(op, ref)
	if symbol == nil {
		m.Unsupported("%v is not defined", ref)
	}
	return symbol
}

// Call runs a function that has a body. The error is an *Error.
func (m *Machine) Call(function *ir.Op, args ...Value) (results []Value, err error) {
	err = m.Protect(func() {
		m.UseLayoutOf(function)
		m.at = function
		results = Step{frame: &frame{Machine: m}, general: &general{Op: function}}.Call(function, args)
	})
	return results, err
}

// Eval runs one operation with no successors on the given operands. Only a meaning, or a function
// that Protect calls, may use it.
func (m *Machine) Eval(op *ir.Op, operands []Value) []Value {
	f := m.alone[op]
	if f == nil {
		f = m.compileAlone(op)
		m.alone[op] = f
	}
	m.Charge(1)
	return m.invoke(f, operands).Ins()
}

// Callable is the meaning of a function whose body is not ordinary control flow. x is the call.
type Callable func(x Step, function *ir.Op, args []Value) []Value

// Constants returns nil: calls are not folded.
func (Callable) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// Call runs a function or a declared external one, and returns its results.
func (x Step) Call(callee *ir.Op, args []Value) []Value {
	f := x.compiled(callee)
	if f.external == nil {
		for i, takes := range f.takes {
			if takes && i < len(args) {
				args = slices.Clone(args)
				args[i] = x.ownCopy(args[i])
			}
		}
		return x.callBody(f, args).Ins()
	}
	x.enterCall()
	results := f.external(x, args)
	x.leaveCall()
	return results
}

// callBody is Call for a compiled body, and returns what invoke does.
func (x Step) callBody(f *function, args []Value) Step {
	x.enterCall()
	mark := x.StackMark()
	exit := x.invoke(f, args)
	x.Unwind(mark)
	x.leaveCall()
	return exit
}

func (x Step) enterCall() {
	x.depth = (depth{x.depth.calls + 1, x.depth.regions + x.nesting})
	switch {
	case x.depth.calls > maxCallDepth:
		x.Stop(OverLimit, "calls are nested deeper than the limit of %d", maxCallDepth)
	case x.depth.calls+x.depth.regions > maxNesting:
		x.Stop(OverLimit, "calls and the regions around them are nested deeper than the limit of %d", maxNesting)
	}
}

func (x Step) leaveCall() {
	x.depth, x.at = depth{x.depth.calls - 1, x.depth.regions - x.nesting}, x.Op
}

// invoke returns the terminator that left the function, whose operands hold until its next call.
func (m *Machine) invoke(f *function, args []Value) Step {
	if len(args) != len(f.entry.args) {
		m.Undefined("a function with %d arguments is called with %d", len(f.entry.args), len(args))
	}
	fr := m.pushFrame(f)
	exit := fr.enter(&f.entry, args)
	m.popFrame(fr)
	return exit
}

// pushFrame returns a frame for a function that starts to run.
func (m *Machine) pushFrame(f *function) (fr *frame) {
	if n := len(f.idle); n > 0 {
		fr, f.idle = f.idle[n-1], f.idle[:n-1]
	} else {
		m.reserve(int64(len(f.initial)) * valueSize)
		fr = &frame{Machine: m, function: f, slots: slices.Clone(f.initial)}
	}
	m.frames = append(m.frames, fr)
	return fr
}

func (m *Machine) popFrame(fr *frame) {
	m.frames = m.frames[:len(m.frames)-1]
	fr.function.idle = append(fr.function.idle, fr)
}
