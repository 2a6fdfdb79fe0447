package convert

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ReconcileCasts is --reconcile-unrealized-casts.
var ReconcileCasts = &pass.Def{
	Name:    "reconcile-unrealized-casts",
	Summary: "Remove the unrealized casts that are unused or that cancel out",
	Run: func(run *pass.Run, root *ir.Op) error {
		var casts []*ir.Op
		root.Walk(func(op *ir.Op) {
			if op.Is(ir.UnrealizedCast) {
				casts = append(casts, op)
			}
		})
		if len(casts) == 0 {
			run.Unchanged()
		}
		reconcile(casts)
		return nil
	},
}

// reconcile bypasses each of the casts that leads back to types that its chain of casts came from,
// and erases those that nothing else needs.
func reconcile(casts []*ir.Op) {
	var live sidetable.Table[*ir.Op, bool]
	defer live.Reset()
	casts = slices.DeleteFunc(slices.Clone(casts), func(op *ir.Op) bool { return op.Block() == nil })
	for _, op := range casts {
		live.Set(op, false)
	}
	for _, op := range slices.Backward(casts) {
		bypass(op)
	}
	var pending []*ir.Op
	for _, op := range casts {
		for _, v := range op.Results() {
			for use := range v.Uses() {
				if !live.Has(use.Owner()) {
					pending = append(pending, op)
					break
				}
			}
		}
	}
	for len(pending) > 0 {
		op := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if isLive, isCast := live.Lookup(op); isLive || !isCast {
			continue
		}
		live.Set(op, true)
		for _, v := range op.Operands() {
			if v != nil && v.Op() != nil {
				pending = append(pending, v.Op())
			}
		}
	}
	casts = slices.DeleteFunc(casts, live.Get)
	for _, op := range casts {
		op.DropReferences()
	}
	for _, op := range casts {
		op.Erase()
	}
}

// maxChain bounds the search along a chain of casts, which in a graph region may be a cycle.
const maxChain = 64

func bypass(op *ir.Op) {
	want := op.ResultTypes()
	for link, n := op, 0; n < maxChain && link.NumOperands() > 0; n++ {
		inputs := link.Operands()
		if slices.Contains(inputs, nil) {
			return
		}
		if slices.Equal(ir.TypesOf(inputs), want) {
			if !slices.ContainsFunc(inputs, func(v *ir.Value) bool { return v.Op() == op }) {
				op.ReplaceUses(inputs...)
			}
			return
		}
		link = inputs[0].Op()
		if !link.Is(ir.UnrealizedCast) || !slices.Equal(link.Results(), inputs) {
			return
		}
	}
}
