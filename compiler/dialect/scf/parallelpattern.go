package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// trivialDims says which dimensions of a Parallel or a Forall have one iteration, and whether any has none.
func trivialDims(op *ir.Op) (single []bool, empty bool) {
	lower, upper, steps := Bounds(op)
	single = make([]bool, len(lower))
	for i := range single {
		if trips := tripCount(lower[i], upper[i], steps[i], true); trips != nil {
			single[i], empty = trips.BitLen() == 1, empty || trips.Sign() == 0
		}
	}
	return single, empty
}

// dropDims replaces the counters of the dimensions that have one iteration by their lower bounds,
// and returns the bounds of the other dimensions.
func dropDims(op *ir.Op, single []bool, r *rewrite.Rewriter) (box [3][]ir.Mixed) {
	lower, upper, steps := Bounds(op)
	for i, once := range single {
		if once {
			r.ReplaceUses(op.Body().Arg(i), arith.AsIndex(r.Builder, lower[i]))
		} else {
			box[0], box[1], box[2] = append(box[0], lower[i]), append(box[1], upper[i]), append(box[2], steps[i])
		}
	}
	op.Body().EraseArgs(func(arg *ir.Value) bool { return arg.Index() < len(single) && single[arg.Index()] })
	return box
}

// A Parallel with an empty dimension gives its initial values. A dimension of one iteration is not
// needed, and with none left the loop is its body and its reductions.
func dropTrivialParallelDims(op *ir.Op, r *rewrite.Rewriter) bool {
	single, empty := trivialDims(op)
	results := op.Group("initVals")
	if empty {
		r.Replace(op, results...)
		return true
	}
	if !slices.Contains(single, true) || !slices.Contains(single, false) && stackMayPileUp(op) {
		return false
	}
	if box := dropDims(op, single, r); len(box[0]) > 0 {
		groups := [][]*ir.Value{nil, nil, nil, results}
		for i, list := range box {
			_, groups[i] = shaped.Split(list)
		}
		r.ReplaceOp(op, r.Create(Parallel, ir.Spec{Groups: groups, Types: op.ResultTypes(), Regions: op.Regions()}))
		return true
	}
	reduce := op.Body().Last()
	r.InlineBlock(op.Body(), op)
	for i, init := range results {
		results[i] = inlineBefore(r, reduce.Region(i).Entry(), reduce, init, reduce.Operand(i))[0]
	}
	r.Erase(reduce)
	r.Replace(op, results...)
	return true
}

// A Parallel that holds just another is one with the dimensions of both, if neither reduces and the
// inner bounds do not vary.
func joinNestedParallels(op *ir.Op, r *rewrite.Rewriter) bool {
	varies := func(v *ir.Value) bool { return v.IsArg() && op.Contains(v.Block().Parent()) }
	var nest []*ir.Op
	for loop := op; loop.Is(Parallel) && loop.NumResults() == 0; loop = soleOp(loop.Body()) {
		if loop != op && slices.ContainsFunc(loop.Operands(), varies) {
			break
		}
		nest = append(nest, loop)
	}
	if len(nest) < 2 {
		return false
	}
	all := func(slot string) (values []*ir.Value) {
		for _, loop := range nest {
			values = append(values, loop.Group(slot)...)
		}
		return values
	}
	joined := NewParallel(r.Builder, all("lowerBound"), all("upperBound"), all("step"), nil, nil).Body()
	counters := joined.Args()
	for _, loop := range nest[:len(nest)-1] {
		for _, counter := range loop.Body().Args() {
			r.ReplaceUses(counter, counters[0])
			counters = counters[1:]
		}
	}
	inlineBefore(r, nest[len(nest)-1].Body(), joined.Last(), counters...)
	r.Erase(op)
	return true
}
