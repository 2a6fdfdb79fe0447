package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// AllocaScope runs its body, and then ends the stack allocations made in it.
var AllocaScope = &ir.OpDef{
	Name:       "memref.alloca_scope",
	Results:    []ir.Slot{ir.Many("results", ir.AnyType)},
	Regions:    []ir.RegionSlot{{Name: "bodyRegion", Blocks: ir.OneBlock}},
	Traits:     ir.AllocaScope | ir.RecursiveEffects | ir.NoRegionArgs,
	Terminator: "memref.alloca_scope.return",
	Syntax: &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			p.AddTypes("results", p.OptionalArrowTypes()...)
			p.SetRegion("bodyRegion", p.Region(nil))
			p.AttrDict()
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			p.Byte(' ')
			if op.NumResults() > 0 {
				p.Print(" -> (", op.ResultTypes(), ")")
			}
			p.Byte(' ')
			p.Region(op.Region(0), syntax.TerminatorIf(op.NumResults() > 0))
			p.AttrDict(op)
		},
	},
	Eval: interp.Do(func(x interp.Step) { x.Scoped(func() { x.Outs(x.Run(0).Ins()) }) }),
	Impls: []any{&ir.RegionFlow{Edges: func(op, from *ir.Op, _ []ir.Attr) []ir.Edge {
		if from == op {
			return []ir.Edge{{To: op.Region(0)}}
		}
		return []ir.Edge{{Inputs: op.Results()}}
	}}},
}

// AllocaScopeReturn gives the results of an AllocaScope.
var AllocaScopeReturn = &ir.OpDef{
	Name:     "memref.alloca_scope.return",
	Operands: []ir.Slot{ir.Many("results", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"memref.alloca_scope"},
	Format:   "attr-dict ($results^ `:` type($results))?",
}

// mayAllocateIn reports whether anything could allocate on the stack of this very scope.
func mayAllocateIn(scope *ir.Op) (found bool) {
	scope.Region(0).WalkDown(func(op *ir.Op) bool {
		if !found {
			_, known := op.AppendEffects(nil)
			found = !known || rewrite.IsStackAllocation(op)
		}
		return !found && !op.Has(ir.AllocaScope)
	})
	return found
}

// runsLast reports whether only a terminator follows op in its region.
func runsLast(op *ir.Op) bool {
	next := op.Next()
	return next != nil && next.Next() == nil && next.MayHave(ir.Terminator) && op.ParentRegion().Len() == 1
}

// A scope dissolves if it allocates nothing, or if the scope around it ends right after it.
func inlineScope(op *ir.Op, r *rewrite.Rewriter) bool {
	if (!op.Parent().Has(ir.AllocaScope) || !runsLast(op)) && mayAllocateIn(op) {
		return false
	}
	r.ReplaceByBlock(op, op.Body())
	return true
}

// Allocations move out to the next scope if that ends right after this one, and if neither the rounds of
// a loop nor a test that guards them could tell.
func hoistFromScope(op *ir.Op, r *rewrite.Rewriter) bool {
	outer := op.ParentWith(ir.AllocaScope)
	if outer == nil || outer == op.Parent() {
		return false
	}
	var top *ir.Op // the operation directly in outer
	for at := op; at != outer; at = at.Parent() {
		if !runsLast(at) {
			return false
		}
		top = at
	}
	movable := slices.DeleteFunc(rewrite.StackAllocations(op.Body()), func(alloca *ir.Op) bool {
		return !rewrite.MayShareCell(alloca)
	})
	r.SetBefore(top)
	for _, alloca := range movable {
		r.ReplaceOp(alloca, r.Clone(alloca, new(ir.Mapping)))
	}
	return len(movable) > 0
}
