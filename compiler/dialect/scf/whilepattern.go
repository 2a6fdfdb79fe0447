package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// whileParts returns a While's condition, the values that go with it, and its "after" block.
func whileParts(op *ir.Op) (condition *ir.Value, passed []*ir.Value, body *ir.Block) {
	operands := terminator(op, 0).Operands()
	return operands[0], operands[1:], op.Region(1).Entry()
}

// A condition that is passed to the body is true there.
func assumeCondition(op *ir.Op, r *rewrite.Rewriter) bool {
	exit, body := terminator(op, 0), op.Region(1).Entry()
	var known *ir.Value
	for i := range body.NumArgs() {
		if exit.Operand(i+1) != exit.Operand(0) || body.Arg(i).Unused() {
			continue
		}
		if known == nil {
			known = arith.NewBool(r.Builder, true)
		}
		r.ReplaceUses(body.Arg(i), known)
	}
	return known != nil
}

// The comparison that let the body run is true there, and its inverse is false.
func assumeComparison(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	condition, passed, body := whileParts(op)
	test := condition.DefinedBy(arith.CmpI)
	if test == nil {
		return false
	}
	holds := num.IntPredicate(test.Int("predicate"))
	for i, v := range passed {
		for side := range 2 {
			if v != test.Operand(side) {
				continue
			}
			for _, again := range body.Arg(i).Users() {
				if !again.Is(arith.CmpI) || again.Operand(side) != body.Arg(i) || again.Operand(1-side) != test.Operand(1-side) {
					continue
				}
				if predicate := num.IntPredicate(again.Int("predicate")); predicate == holds || predicate == holds.Inverse() {
					r.Loc = again.Loc
					r.Replace(again, arith.NewBool(r.Builder, predicate == holds))
					changed = true
				}
			}
		}
	}
	return changed
}

// A condition that passes on all of its block's arguments passes them in order.
func alignPassedArgs(op *ir.Op, r *rewrite.Rewriter) bool {
	condition, passed, body := whileParts(op)
	test := op.Body()
	if len(passed) != test.NumArgs() || slices.Equal(passed, test.Args()) {
		return false
	}
	ordered := make([]*ir.Value, len(passed))
	for i, v := range passed {
		if !v.IsArg() || v.Block() != test || ordered[v.Index()] != nil {
			return false
		}
		ordered[v.Index()] = body.Arg(i)
	}
	test.Last().SetOperands(append([]*ir.Value{condition}, test.Args()...))
	r.Modified(test.Last())
	body.SetArgs(ordered)
	aligned := r.Create(While, ir.Spec{Operands: op.Operands(), Types: test.ArgTypes(), Regions: op.Regions()})
	for i, v := range passed {
		passed[i] = aligned.Result(v.Index())
	}
	r.Replace(op, passed...)
	return true
}

// An If on the loop's condition just before it is tested, with nothing to do otherwise, is the start
// of the body. Its results are then one value in the body and the other after the loop.
func sinkIfIntoBody(op *ir.Op, r *rewrite.Rewriter) bool {
	condition, passed, body := whileParts(op)
	exit := op.Body().Last()
	branch := exit.Prev()
	if !branch.Is(If) || branch.Operand(0) != condition || !isIdle(branch.Region(1)) {
		return false
	}
	var captured sidetable.Table[*ir.Value, *ir.Value]
	defer captured.Reset()
	branch.Region(0).Walk(func(user *ir.Op) {
		for i := range user.NumOperands() {
			if v := user.Operand(i); v.Block() == exit.Block() {
				if !captured.Has(v) {
					captured.Set(v, body.AddArg(v.Type(), op.Loc))
				}
				r.SetOperand(user, i, captured.Get(v))
			}
		}
	})
	then, otherwise := inlineBefore(r, branch.Body(), body.First()), yielded(branch.Region(1))
	// By position, since one result may be passed more than once.
	for i, v := range passed {
		if v.Op() == branch {
			r.ReplaceUses(body.Arg(i), then[v.Index()])
		}
	}
	exit.SetOperands(append(exit.Operands(), captured.Keys()...))
	r.Modified(exit)
	r.Replace(branch, otherwise...)
	wider := r.At(op).Create(While, ir.Spec{Operands: op.Operands(), Types: body.ArgTypes(), Regions: op.Regions()})
	r.Replace(op, wider.Results()[:op.NumResults()]...)
	return true
}
