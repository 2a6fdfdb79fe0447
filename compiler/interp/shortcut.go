package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// A meaning that is a Do can say what kind of thing it does in the usual case. Machine code then
// does that itself, and runs the meaning only in any other case, such as poison or an error. An
// operation that says nothing is run by its meaning, from inside the machine code.

// withShortcut is a meaning, with one of the types below to describe it. describe may return nil.
type withShortcut struct {
	ir.Meaning
	describe func(op *ir.Op) any
}

func (s withShortcut) compile(c *compiler, op *ir.Op) {
	c.meaningOf(op, s.Meaning)
	if last := c.next() - 1; last >= 0 && c.code[last].code == run && c.code[last].general.Op == op {
		c.code[last].general.shortcut = s.describe(op)
	}
}

// movement says that the operation only moves scalars, from the first data operands to the results.
type movement struct{ data int }

// AllOperands is a count for [Moves].
const AllOperands = -1

// Moves marks a meaning whose results are made of the scalars in its first few operands, and of poison.
// Which goes where depends only on its types, its attributes and its other operands.
func Moves(operands int, meaning ir.Meaning) ir.Meaning {
	return withShortcut{meaning, func(op *ir.Op) any {
		if operands == AllOperands {
			return &movement{op.NumOperands()}
		}
		return &movement{operands}
	}}
}

// Access says which operands of a load or a store are what. It moves one element of a memref or a
// tensor, or a vector of those that lie along its last dimensions. A store to a tensor is an
// [Updater].
type Access struct {
	Store      bool
	Value      int // what a store writes
	Container  int
	FirstIndex int // one follows for each dimension
}

// Accesses marks a meaning that is an Access when every element is in bounds. describe returns nil
// for an operation that is not.
func Accesses(describe func(op *ir.Op) *Access, meaning ir.Meaning) ir.Meaning {
	return withShortcut{meaning, func(op *ir.Op) any {
		if a := describe(op); a != nil {
			return a
		}
		return nil
	}}
}

// pointerAccess says that the operation loads or stores through a pointer.
type pointerAccess struct {
	store          bool
	pointer, value int
}

type measurement struct{}

// Measures marks a meaning that gives the size of operand 0 along the dimension in operand 1.
func Measures(meaning ir.Meaning) ir.Meaning {
	return withShortcut{meaning, func(*ir.Op) any { return measurement{} }}
}

// invariant remembers, for machine code, the words of a result that never changes.
type invariant struct {
	known uint64 // 1 once words is set
	words []uint64
}

// Invariant marks a meaning that has no operand, and gives the same one result each time it runs, as
// the address of a global is.
func Invariant(meaning ir.Meaning) ir.Meaning {
	return withShortcut{meaning, func(*ir.Op) any { return new(invariant) }}
}

// stackAllocation says that the operation only allocates so many bytes.
type stackAllocation struct{ size int64 }

// AllocatesOnStack marks a meaning that gives the address of a new Stack allocation, or a memref that
// starts there. size returns its bytes, or 0 if they are not known before it runs.
func AllocatesOnStack(size func(op *ir.Op, l *layout.Layout) int64, meaning ir.Meaning) ir.Meaning {
	return WithLayout(func(op *ir.Op, l *layout.Layout) ir.Meaning {
		return withShortcut{meaning, func(*ir.Op) any { return stackAllocation{size(op, l)} }}
	})
}

// mapping says that the operation applies a kernel to each lane.
type mapping struct{ kernel *Kernel }

// laneSelect says that the operation is a select with a condition for each lane.
type laneSelect struct{}

// duplicate says that the result is a copy of the operand.
type duplicate struct{}

// callSite says that the operation calls a known body.
type callSite struct {
	callee       *ir.Op
	compiled     *function // nil until it is needed
	first, count int       // the operands that are its arguments
	toCopy       []int     // the arguments that the callee changes, and the caller does not own
}

// Calls is the meaning of a call that may do more than pass on its arguments. For one that does not,
// because plain says so of its callee's body, it is an ordinary call.
func Calls(plain func(call, callee *ir.Op) bool, otherwise ir.Meaning) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		call := ir.As[*ir.Call](op)
		if ref, _ := call.Callee(op); ref != nil {
			if callee := c.symbols.Lookup(op, ref); callee != nil && hasOrdinaryBody(callee) && plain(op, callee) {
				c.directCall(op, callee, firstArg(op, call), len(call.Args(op)))
				return
			}
		}
		c.meaningOf(op, otherwise)
	})
}

// castShortcut describes an unrealized cast that keeps the bits of a scalar.
func castShortcut(op *ir.Op, m *Machine) any {
	if op.NumOperands() == 1 && op.NumResults() == 1 && m.keepsBits(op.Operand(0).Type(), op.Type()) {
		return duplicate{}
	}
	return nil
}
