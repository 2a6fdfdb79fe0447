package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// IDAttr is the attribute that AddIDs sets.
const IDAttr = "handshake_id"

// The passes on a circuit that have no options.
var (
	MaterializeForksSinks   = circuitPass("handshake-materialize-forks-sinks", "Add forks and sinks, so that each value has one use", materialize)
	DematerializeForksSinks = circuitPass("handshake-dematerialize-forks-sinks", "Remove forks and sinks", dematerialize)
	RemoveBuffers           = circuitPass("handshake-remove-buffers", "Remove the buffers that start empty", removeBuffers)
	SplitMerges             = circuitPass("handshake-split-merges", "Split merges into trees of merges with two inputs", splitMerges)
	AddIDs                  = circuitPass("handshake-add-ids", "Number the operations of each kind", addIDs)

	LockFunctions = &pass.Def{
		Name:    "handshake-lock-functions",
		Summary: "Let only one call into a circuit at a time",
		On:      funcName,
		Run:     func(_ *pass.Run, circuit *ir.Op) error { return Lock(circuit) },
	}
)

func circuitPass(name, summary string, run func(circuit *ir.Op)) *pass.Def {
	return &pass.Def{Name: name, Summary: summary, On: funcName, Run: func(_ *pass.Run, circuit *ir.Op) error {
		if circuit.Body() != nil {
			run(circuit)
		}
		return nil
	}}
}

// channels returns the values of a circuit that carry tokens: arguments, and then results.
func channels(circuit *ir.Op) []*ir.Value {
	values := slices.Grow(slices.Clone(circuit.Body().Args()), circuit.Body().Len())
	for op := range circuit.Body().Ops() {
		for i := range op.NumResults() {
			values = append(values, op.Result(i))
		}
	}
	return slices.DeleteFunc(values, func(v *ir.Value) bool { return ir.IsMemRef(v.Type()) })
}

// after returns a builder for a unit that takes v.
func after(v *ir.Value) *ir.Builder {
	b := &ir.Builder{Loc: v.Loc()}
	b.SetAfterValue(v)
	return b
}

func materialize(circuit *ir.Op) {
	values := channels(circuit)
	for _, v := range values {
		if !v.Unused() && !v.HasOneUse() {
			forkUses(v)
		}
	}
	for _, v := range values {
		if v.Unused() {
			after(v).Do(Sink, v)
		}
	}
}

// forkUses gives each use a result of a new fork: the newest user first, and its operands in order.
func forkUses(v *ir.Value) {
	uses := slices.Collect(v.Uses())
	rank := map[*ir.Op]int{}
	for i, use := range slices.Backward(uses) {
		rank[use.Owner()] = i
	}
	slices.SortFunc(uses, func(a, b *ir.Use) int {
		if a.Owner() == b.Owner() {
			return a.Index() - b.Index()
		}
		return rank[a.Owner()] - rank[b.Owner()]
	})
	fork := NewFork(after(v), v, len(uses))
	for i, use := range uses {
		use.Set(fork.Result(i))
	}
}

// bypass connects each result of the chosen units to their operand, unless a unit feeds itself. It
// goes down each chain from its start, so that a use moves only once.
func bypass(circuit *ir.Op, chosen func(*ir.Op) bool) {
	var order []*ir.Op
	seen := map[*ir.Op]bool{}
	for op := range circuit.Region(0).Ops() {
		start := len(order)
		for ; op != nil && chosen(op) && !seen[op]; op = op.Operand(0).Op() {
			seen[op], order = true, append(order, op)
		}
		slices.Reverse(order[start:])
	}
	for _, op := range order {
		if op.Operand(0).Op() != op {
			op.ReplaceUses(slices.Repeat([]*ir.Value{op.Operand(0)}, op.NumResults())...)
			op.Erase()
		}
	}
}

func dematerialize(circuit *ir.Op) {
	bypass(circuit, func(op *ir.Op) bool { return op.Is(Fork) || op.Is(Sink) })
}

// removeBuffers keeps those with initial tokens, without which a loop could never start.
func removeBuffers(circuit *ir.Op) {
	bypass(circuit, func(op *ir.Op) bool { return op.Is(Buffer) && op.Attr("initValues") == nil })
}

func addIDs(circuit *ir.Op) {
	counts := map[string]int64{}
	circuit.Walk(func(op *ir.Op) {
		op.SetAttr(IDAttr, ir.IntOf(ir.Index, counts[op.Name()]))
		counts[op.Name()]++
	})
}

// Lock makes a circuit take no arguments until it has given the results for the previous ones.
func Lock(circuit *ir.Op) error {
	body := circuit.Body()
	if body == nil {
		return nil
	}
	args := slices.DeleteFunc(slices.Clone(body.Args()), func(v *ir.Value) bool { return ir.IsMemRef(v.Type()) })
	exit := body.Last()
	if len(args) == 0 {
		return circuit.PlainErrorf("cannot lock a region without arguments")
	}
	if exit.NumOperands() == 0 {
		return circuit.PlainErrorf("cannot lock a region without results")
	}
	b := &ir.Builder{Loc: circuit.Loc}
	b.SetStart(body)
	key := NewBuffer(b, ir.Placeholder(ir.None, b.Loc), 1, Sequential, 0)
	inputs := append(slices.Clone(args), key)
	sync := b.Create(Sync, ir.Spec{Operands: inputs, Types: ir.TypesOf(inputs)})
	for i, arg := range args {
		arg.ReplaceUses(sync.Result(i))
		sync.SetOperand(i, arg)
	}
	b.SetBefore(exit)
	key.Op().SetOperand(0, NewJoin(b, append(exit.Operands(), sync.Result(len(args)))...))
	return nil
}

func splitMerges(circuit *ir.Op) {
	for op := range circuit.Body().Ops() {
		switch {
		case op.NumOperands() <= 2:
		case op.Is(Merge):
			op.ReplaceUses(mergeTree(ir.Before(op), op.Operands()))
			op.Erase()
		case op.Is(ControlMerge):
			splitControlMerge(op)
		}
	}
}

func mergeTree(b *ir.Builder, level []*ir.Value) *ir.Value {
	for len(level) > 1 {
		var next []*ir.Value
		for pair := range slices.Chunk(level, 2) {
			if len(pair) == 1 {
				next = append(next, pair[0])
			} else {
				next = append(next, NewMerge(b, pair...))
			}
		}
		level = next
	}
	return level[0]
}

// splitControlMerge pairs each token with its index, so that both go through one tree of merges.
func splitControlMerge(op *ir.Op) {
	b, indexType := ir.Before(op), op.Result(1).Type()
	constant := func(n int) *ir.Value {
		start := &ir.Builder{Loc: op.Loc}
		start.SetStart(op.Block())
		return arith.NewInt(start, indexType, int64(n))
	}
	var tagged []*ir.Value
	for pair := range slices.Chunk(op.Operands(), 2) {
		data, offset := pair[0], 2*len(tagged)
		var index *ir.Value
		if len(pair) == 1 {
			index = constant(offset)
		} else {
			data, index = NewControlMerge(b, indexType, pair...)
			if offset > 0 {
				index = b.New(arith.AddI, index, constant(offset))
			}
		}
		tagged = append(tagged, b.NewAs(Pack, ir.Tuple(op.ResultTypes()...), data, index))
	}
	op.ReplaceUses(b.Create(Unpack, ir.Spec{Operands: []*ir.Value{mergeTree(b, tagged)}, Types: op.ResultTypes()}).Results()...)
	op.Erase()
}
