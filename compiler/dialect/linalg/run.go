package linalg

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// counters is the state in which a body runs.
type counters struct{ at []int64 }

var runIndex = interp.Prepare(func(op *ir.Op) interp.Do {
	dim := op.Int("dim")
	return func(x interp.Step) { x.OutInt(0, x.State().(*counters).at[dim]) }
})

// runNest is the meaning of every structured operation: its loops run in order, the last fastest.
var runNest = interp.Prepare(func(op *ir.Op) interp.Do {
	n, inputs := NestOf(op), numInputs(op)
	return func(x interp.Step) {
		operands, args := make([]access, len(n.Maps)), make([]interp.Value, len(n.Maps))
		for i, m := range n.Maps {
			operands[i] = newAccess(x, i, m, i >= inputs)
			args[i] = x.In(i)
		}
		trips := n.counts(func(i int) []int64 { return operands[i].shape })
		for i := range operands {
			operands[i].checkSizes(x, i, trips)
		}
		state := new(counters)
		x.WithState(state, func() {
			interp.EachIndex(trips, func(at []int64) {
				state.at = at
				for i := range operands {
					operands[i].read(x, at, &args[i])
				}
				yield := x.Run(0, args...)
				for i := inputs; i < len(operands); i++ {
					operands[i].write(x, yield.In(i-inputs))
				}
			})
		})
		for i := range op.NumResults() {
			x.Out(i, interp.Value{Ref: operands[inputs+i].array})
		}
	}
})

// access follows one operand through the iterations. A scalar has neither an array nor a memref.
type access struct {
	exprs    []*affinemap.Expr
	shape    []int64
	array    *interp.Array
	memRef   *interp.MemRef
	needed   bool    // the body uses the element, or it is written
	position []int64 // of the current element
	offset   int     // the same, in array
}

func newAccess(x interp.Step, i int, m *affinemap.Map, isInit bool) access {
	a := access{exprs: m.Results.Slice(), position: make([]int64, m.Results.Len()), needed: isInit || !x.Op.Body().Arg(i).Unused()}
	switch t := x.Op.Operand(i).Type(); {
	case ir.IsMemRef(t):
		a.memRef = x.MemRef(i)
		a.shape = a.memRef.Sizes
	case ir.IsTensor(t):
		if a.array = x.Array(i); isInit {
			a.array = x.CopyArray(a.array)
		}
		a.shape = a.array.Shape
	default:
		a.needed = false
	}
	return a
}

func (a *access) checkSizes(x interp.Step, operand int, trips []int64) {
	for dim, e := range a.exprs {
		if e.IsDim() && a.shape[dim] != trips[e.Pos] {
			x.Undefined("dimension #%d of operand #%d has size %d, but its loop runs %d times", dim, operand, a.shape[dim], trips[e.Pos])
		}
	}
}

// read moves to the element that an iteration sees, and copies it.
func (a *access) read(x interp.Step, at []int64, into *interp.Value) {
	if !a.needed {
		return
	}
	for dim, e := range a.exprs {
		if e.IsDim() {
			a.position[dim] = at[e.Pos]
			continue
		}
		var err error
		if a.position[dim], err = e.Eval(at, nil); err != nil {
			x.Undefined("an indexing map cannot be evaluated: %v", err)
		}
	}
	if a.memRef != nil {
		*into = x.Load(x.Element(a.memRef, a.position), a.memRef.Elem)
		return
	}
	var ok bool
	if a.offset, ok = a.array.Offset(a.position); !ok {
		x.Undefined("the position %v is outside a tensor of shape %v", a.position, a.shape)
	}
	*into = a.array.At(a.offset)
}

// write sets the element that was last read.
func (a *access) write(x interp.Step, v interp.Value) {
	if a.memRef != nil {
		x.Store(x.AddressOf(a.memRef, a.position), a.memRef.Elem, v)
	} else {
		a.array.Set(a.offset, v)
	}
}
