package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// MaxBufferSize is the most slots that a buffer may have in hardware.
const MaxBufferSize = 1 << 12

// InsertBuffers adds the registers without which a circuit's loops would be combinational.
var InsertBuffers = &pass.Def{
	Name:    "handshake-insert-buffers",
	Summary: "Insert buffers to break a circuit's cycles",
	On:      funcName,
	Options: []pass.Option{
		{Name: "strategy", Kind: pass.String, Default: "all", Help: "Where: all, cycles, or allFIFO for cycles and a FIFO on every other channel"},
		{Name: "buffer-size", Kind: pass.Uint, Default: "2", Help: "How many slots each buffer has"},
	},
	Run: func(r *pass.Run, circuit *ir.Op) error {
		slots := r.Int("buffer-size")
		switch strategy := r.String("strategy"); {
		case slots < 1 || slots > MaxBufferSize:
			return circuit.PlainErrorf("the buffer size must be from 1 to %d", MaxBufferSize)
		case circuit.Body() == nil:
		case strategy == "all":
			bufferEach(channels(circuit), slots, Sequential)
		case strategy == "cycles":
			bufferCycles(circuit, slots)
		case strategy == "allFIFO":
			bufferCycles(circuit, slots)
			bufferEach(channels(circuit), slots, FIFO)
		default:
			return circuit.Errorf("Unknown buffer strategy: %s", strategy)
		}
		return nil
	},
}

// bufferEach puts a buffer on each of the channels that has none.
func bufferEach(values []*ir.Value, slots int, kind BufferKind) {
	for _, v := range values {
		if v.Op().Is(Buffer) || !slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return !user.Is(Buffer) }) {
			continue
		}
		uses := slices.Collect(v.Uses())
		buffered := NewBuffer(after(v), v, slots, kind)
		for _, use := range slices.Backward(uses) {
			use.Set(buffered)
		}
	}
}

// bufferCycles buffers each merge, since every loop has one. Only those that are still on a
// combinational cycle get registers.
func bufferCycles(circuit *ir.Op, slots int) {
	ops := slices.Collect(circuit.Body().Ops())
	finder := cycleFinder{component: map[*ir.Op]*component{}}
	finder.partition(ops)
	for _, op := range ops {
		if !op.Is(Merge) && !op.Is(ControlMerge) && !op.Is(Mux) {
			continue
		}
		if finder.onCycle(op) {
			bufferEach(op.Results(), slots, Sequential)
		} else {
			bufferEach(op.Results(), slots, FIFO)
		}
	}
}

// component is a set of units that held every cycle through any of them when it was found. New
// registers only break cycles, so it bounds each later search.
type component struct{ ops []*ir.Op }

type cycleFinder struct{ component map[*ir.Op]*component }

// successors returns the units of op's component that its tokens reach with no register between.
func (f *cycleFinder) successors(op *ir.Op) (next []*ir.Op) {
	var follow func(v *ir.Value)
	follow = func(v *ir.Value) {
		for use := range v.Uses() {
			user := use.Owner()
			switch in, known := f.component[user]; {
			case user.Is(Buffer) && KindOf(user) == Sequential:
			case user.Is(Buffer) && !known: // a FIFO that is newer than the components
				follow(user.Result(0))
			case in == f.component[op]:
				next = append(next, user)
			}
		}
	}
	for _, v := range op.Results() {
		follow(v)
	}
	return next
}

func (f *cycleFinder) onCycle(start *ir.Op) bool {
	seen := map[*ir.Op]bool{}
	for queue := []*ir.Op{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range f.successors(queue[0]) {
			if next == start {
				return true
			}
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	f.partition(f.component[start].ops) // it has come apart, so spare the next search this work
	return false
}

// partition splits the units of one component into strongly connected ones, as Tarjan does.
func (f *cycleFinder) partition(ops []*ir.Op) {
	whole := new(component)
	for _, op := range ops {
		f.component[op] = whole
	}
	position := map[*ir.Op]int{} // on the stack
	var stack []*ir.Op
	var visit func(op *ir.Op) int
	visit = func(op *ir.Op) int {
		own := len(stack)
		lowest := own
		position[op], stack = own, append(stack, op)
		for _, next := range f.successors(op) {
			if at, seen := position[next]; !seen {
				lowest = min(lowest, visit(next))
			} else if f.component[next] == whole {
				lowest = min(lowest, at)
			}
		}
		if lowest == own {
			found := &component{slices.Clone(stack[own:])}
			for _, member := range found.ops {
				f.component[member] = found
			}
			stack = stack[:own]
		}
		return lowest
	}
	for _, op := range ops {
		if f.component[op] == whole {
			visit(op)
		}
	}
}
