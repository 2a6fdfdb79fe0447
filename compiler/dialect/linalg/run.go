package linalg

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// counters is the state in which a body runs.
type counters struct{ at []int64 }

var runIndex = interp.LoopIndex(
	func(op *ir.Op) int { return int(op.Int("dim")) },
	func(state any) []int64 { return state.(*counters).at })

// runNest is the meaning of every structured operation: its loops run in order, the last fastest.
var runNest = interp.Prepare(func(op *ir.Op) interp.Do {
	n, inputs := NestOf(op), numInputs(op)
	walks := walksOf(n.Maps)
	return func(x interp.Step) {
		operands := make([]access, len(n.Maps))
		for i, m := range n.Maps {
			operands[i] = newAccess(x, i, m, i >= inputs)
		}
		trips := n.counts(func(i int) []int64 { return operands[i].shape })
		for i := range operands {
			operands[i].checkSizes(x, i, trips)
		}
		if walks == nil || !x.TryNest(trips, walks, inputs) {
			runInOrder(x, trips, operands, inputs)
		}
	}
})

func runInOrder(x interp.Step, trips []int64, operands []access, inputs int) {
	for i := range x.Op.NumResults() {
		result := &operands[inputs+i]
		result.array = x.CopyArray(result.array)
		x.Out(i, result.array.Value())
	}
	state, args := new(counters), x.Ins()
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
}

// walksOf describes some indexing maps, or returns nil if one is not linear.
func walksOf(maps []*affinemap.Map) []interp.Walk {
	walks := make([]interp.Walk, len(maps))
	for i, m := range maps {
		for _, e := range m.Results.All() {
			linear := e.IsPure()
			e.Walk(func(part *affinemap.Expr) { linear = linear && !part.IsDivision() && !part.IsSymbol() })
			if !linear {
				return nil
			}
			point, steps := make([]int64, m.NumDims), make([]int64, m.NumDims)
			origin := ir.Must(e.Eval(point, nil))
			for loop := range steps {
				point[loop] = 1
				steps[loop] = ir.Must(e.Eval(point, nil)) - origin
				point[loop] = 0
			}
			walks[i].Origin, walks[i].Steps = append(walks[i].Origin, origin), append(walks[i].Steps, steps)
		}
	}
	return walks
}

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
		a.array = x.Array(i)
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
