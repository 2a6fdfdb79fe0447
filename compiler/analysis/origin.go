package analysis

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// proofLimit is how many values one proof looks at, so that a pattern may ask for each operation.
const proofLimit = 512

// Prove reports whether a value is known to have some property. The rule says whether a value has it
// provided that others do. A cycle counts as proved, as in an induction over a loop's rounds.
func Prove(v *ir.Value, rule func(v *ir.Value) (provided []*ir.Value, ok bool)) bool {
	seen := map[*ir.Value]bool{v: true}
	for queue := []*ir.Value{v}; len(queue) > 0; queue = queue[1:] {
		provided, ok := rule(queue[0])
		if !ok {
			return false
		}
		for _, other := range provided {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
		if len(seen) > proofLimit {
			return false
		}
	}
	return true
}

// Incoming returns the values that control flow may pass to v, which is then always one of them. It
// reports false for any other value, such as a function's argument or a loop's counter, and for one
// with more ways in than a proof can follow.
func Incoming(v *ir.Value) (values []*ir.Value, ok bool) {
	uses, ok := senders(v, proofLimit)
	for _, use := range uses {
		values = append(values, use.Value())
	}
	return values, ok
}

// Senders is like [Incoming], but returns the operands that hold the values, however many there are.
func Senders(v *ir.Value) (uses []*ir.Use, ok bool) { return senders(v, math.MaxInt) }

// Receivers returns the arguments and results to which control flow may pass an operand.
func Receivers(use *ir.Use) (receivers []*ir.Value) {
	from, index := use.Owner(), use.Index()
	if from.IsBranch() {
		for i, block := range from.Successors() {
			if start, n := from.SuccessorSpan(i); n == block.NumArgs() && start <= index && index < start+n {
				receivers = append(receivers, block.Arg(index-start))
			}
		}
		return receivers
	}
	op := from
	if from.Has(ir.Terminator) {
		op = from.Parent()
	}
	if flow := ir.As[*ir.RegionFlow](op); flow != nil {
		for _, edge := range flow.Edges(op, from, nil) {
			if i := index - edge.First; 0 <= i && i < len(edge.Inputs) {
				receivers = append(receivers, edge.Inputs[i])
			}
		}
	}
	return receivers
}

func senders(v *ir.Value, limit int) (uses []*ir.Use, ok bool) {
	block := v.Block()
	switch {
	case v.Op() != nil:
		return throughRegions(v.Op(), nil, v)
	case v.Index() < 0 || v.Index() >= block.NumArgs() || block.Arg(v.Index()) != v:
		return nil, false // a conversion is replacing it
	case block.IsEntry():
		return throughRegions(block.Parent(), block.Region(), v)
	}
	for edge := range block.Uses() {
		branch := edge.Owner()
		start, n := 0, 0
		if branch.IsBranch() {
			start, n = branch.SuccessorSpan(edge.Index())
		}
		if n != block.NumArgs() || len(uses) == limit {
			return nil, false
		}
		uses = append(uses, branch.Use(start+v.Index()))
	}
	return uses, true
}

// throughRegions is Senders for an argument of one of op's regions, or with a nil region its result.
func throughRegions(op *ir.Op, to *ir.Region, v *ir.Value) (uses []*ir.Use, ok bool) {
	flow := ir.As[*ir.RegionFlow](op)
	if flow == nil {
		return nil, false
	}
	sources := []*ir.Op{op}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last != nil && last.NumSuccessors() == 0 {
				sources = append(sources, last)
			}
		}
	}
	for _, from := range sources {
		for _, edge := range flow.Edges(op, from, nil) {
			if edge.To != to {
				continue
			}
			i := slices.Index(edge.Inputs, v)
			if i < 0 || edge.First+i >= from.NumOperands() {
				return nil, false
			}
			uses = append(uses, from.Use(edge.First+i))
		}
	}
	return uses, len(uses) > 0
}
