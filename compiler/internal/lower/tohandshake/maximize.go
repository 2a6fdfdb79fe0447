package tohandshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// MaximizeSSA is --maximize-ssa.
var MaximizeSSA = &pass.Def{
	Name:    "maximize-ssa",
	Title:   "MaximizeSSA",
	Summary: "Pass each value that crosses blocks as a block argument",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		budget := newArgumentBudget(module)
		for _, function := range functionsIn(module) {
			for block := range function.Region(0).Blocks() {
				if !rewrite.EdgesEditable(block) {
					return function.Errorf("has a branch that cannot pass arguments")
				}
			}
			if err := maximize(function.Region(0), budget, func(*ir.Value) bool { return true }); err != nil {
				return err
			}
			for block := range function.Region(0).Blocks() {
				for _, t := range block.ArgTypes() {
					if !rewrite.EdgesCanPass(block, t) {
						return function.Errorf("has a branch that cannot pass a value of the type '%v'", t)
					}
				}
			}
		}
		return nil
	},
}

// A value needs an argument in each block that it lives through, so n of each would need n*n. The
// edges of a module may carry this many new values, and some more for each of its operations.
const (
	argumentAllowance = 250_000
	argumentsPerOp    = 20
)

// argumentBudget counts the values that maximize has added to edges.
type argumentBudget struct{ used, limit int }

func newArgumentBudget(module *ir.Op) *argumentBudget {
	budget := &argumentBudget{limit: argumentAllowance}
	module.Walk(func(*ir.Op) { budget.limit += argumentsPerOp })
	return budget
}

func (b *argumentBudget) exhausted() bool { return b.used > b.limit }

// maximize makes each block use only its own values, among those that chosen selects.
func maximize(body *ir.Region, budget *argumentBudget, chosen func(*ir.Value) bool) error {
	var values []*ir.Value
	for block := range body.Blocks() {
		values = append(values, block.Args()...)
		for op := range block.Ops() {
			values = append(values, op.Results()...)
		}
	}
	passed := map[*ir.BlockUse][]*ir.Value{}
	for _, v := range values {
		if chosen(v) {
			budget.used += thread(body, v, passed)
		}
		if budget.exhausted() {
			break
		}
	}
	for block := range body.Blocks() {
		for edge := range block.Uses() {
			if more := passed[edge]; more != nil {
				rewrite.PassAlso(edge, more...)
			}
		}
	}
	if budget.exhausted() {
		return ir.Errorf(body.Parent().Loc, "too many values live through too many blocks: branches would pass more than the limit of %d", budget.limit)
	}
	return nil
}

// thread gives v an argument in each block between its definition and a use, and records in passed
// what each edge must pass for it. It returns how many edges those are.
func thread(body *ir.Region, v *ir.Value, passed map[*ir.BlockUse][]*ir.Value) (edges int) {
	var local map[*ir.Block]*ir.Value
	var reached []*ir.Block
	in := func(block *ir.Block) *ir.Value {
		if block == v.Block() {
			return v
		}
		if local == nil {
			local = map[*ir.Block]*ir.Value{}
		}
		if local[block] == nil {
			local[block], reached = block.AddArg(v.Type(), v.Loc()), append(reached, block)
		}
		return local[block]
	}
	for _, use := range slices.Backward(slices.Collect(v.Uses())) {
		use.Set(in(body.Ancestor(use.Owner()).Block()))
	}
	for i := 0; i < len(reached); i++ {
		for edge := range reached[i].Uses() {
			passed[edge] = append(passed[edge], in(edge.Owner().Block()))
			edges++
		}
	}
	return edges
}
