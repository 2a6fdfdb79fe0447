package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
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
		if !needsBuffer(v) {
			continue
		}
		uses := slices.Collect(v.Uses())
		buffered := NewBuffer(after(v), v, slots, kind)
		for _, use := range slices.Backward(uses) {
			use.Set(buffered)
		}
	}
}

// needsBuffer reports whether a channel is used, and does not just come from or go to buffers.
func needsBuffer(v *ir.Value) bool {
	if v.Op().Is(Buffer) {
		return false
	}
	for use := range v.Uses() {
		if !use.Owner().Is(Buffer) {
			return true
		}
	}
	return false
}

// bufferCycles buffers each merge, since every loop has one. Only those that the earlier ones leave
// on a combinational cycle get registers. That is so if a merge is on a cycle when the channels to
// be buffered are added to the rest of the circuit, from the last merge's to the first's.
func bufferCycles(circuit *ir.Op, slots int) {
	var steps sidetable.Table[*ir.Op, int32] // that add each merge's channels; 0 for any other unit
	defer steps.Reset()
	var last int32
	for op := circuit.Body().Last(); op != nil; op = op.Prev() {
		steps.Set(op, 0)
		if op.Is(Merge) || op.Is(ControlMerge) || op.Is(Mux) {
			last++
			steps.Set(op, last)
		}
	}
	ops, arcs := steps.Keys(), combinationalArcs(&steps)
	findCycles(len(ops), arcs, last)
	onCycle := make([]bool, len(ops))
	for _, a := range arcs {
		onCycle[a.from] = onCycle[a.from] || a.closed <= steps.Get(ops[a.from])
	}
	for i, op := range slices.Backward(ops) {
		switch {
		case steps.Get(op) == 0:
		case onCycle[i]:
			bufferEach(op.Results(), slots, Sequential)
		default:
			bufferEach(op.Results(), slots, FIFO)
		}
	}
}

// combinationalArcs returns the ways that a token can go from one unit to another with no register.
func combinationalArcs(steps *sidetable.Table[*ir.Op, int32]) []arc {
	arcs := make([]arc, 0, 2*steps.Len())
	for from, op := range steps.Keys() {
		if op.Is(Buffer) && KindOf(op) == Sequential {
			continue
		}
		for _, v := range op.Results() {
			var step int32
			if needsBuffer(v) {
				step = steps.Get(op)
			}
			for use := range v.Uses() {
				if to := steps.Index(use.Owner()); to >= 0 {
					arcs = append(arcs, arc{from: int32(from), to: int32(to), added: step})
				}
			}
		}
	}
	return arcs
}
