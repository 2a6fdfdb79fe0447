package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// breakFlag returns the scf.if that is all of a loop's body, and the position of the carried value
// that is its condition, if the loop changes nothing once that is false. That is how Polygeist
// writes C's break.
func breakFlag(loop *ir.Op) (guard *ir.Op, flag int) {
	body := loop.Body()
	guard, carried := body.First(), body.Args()[1:]
	if body.Len() != 2 || !guard.Is(scf.If) || !slices.Equal(guard.Results(), body.Last().Operands()) {
		return nil, 0
	}
	if flag = slices.Index(carried, guard.Operand(0)); flag < 0 || guard.Region(1).Entry().Len() != 1 {
		return nil, 0
	}
	for i, v := range guard.Region(1).Entry().Last().Operands() {
		if n, known := v.ConstInt(); v != carried[i] && (i != flag || !known || n != 0) {
			return nil, 0
		}
	}
	return guard, flag
}

// lowerForWithBreak leaves a loop as soon as its flag is false, rather than counting to the end.
func lowerForWithBreak(op *ir.Op, r *convert.Rewriter) error {
	guard, flag := breakFlag(op)
	if guard == nil || convert.NeedBlocks(op) != nil {
		return convert.ErrDeclined
	}
	lower, upper, step, inits := r.In[0], r.In[1], r.In[2], r.In[3:]
	less := num.SLT
	if op.FindFlag("unsignedCmp") {
		less = num.ULT
	}
	rest := splitAt(r.Builder, op)
	body, latch := blockBefore(r.Builder, rest, lower.Type()), blockBefore(r.Builder, rest)
	exit := blockBefore(r.Builder, rest, op.ResultTypes()...)
	goOn := func(counter *ir.Value, carried []*ir.Value) {
		inRange := rewrite.CreateOrFold(r.Builder, arith.CmpI, arith.CompareSpec(less, counter, upper))[0]
		args := slices.Delete(append([]*ir.Value{counter}, carried...), flag+1, flag+2)
		cf.NewCondBr(r.Builder, rewrite.NewOrFold(r.Builder, arith.AndI, carried[flag], inRange), body, args, exit, carried)
	}
	goOn(lower, inits)

	// Within the loop the flag is true, so it is not carried.
	for i, arg := range op.Body().Args() {
		switch {
		case i == 0:
			r.ReplaceValue(arg, body.Arg(0))
		case i-1 != flag:
			r.ReplaceValue(arg, body.AddArg(arg.Type(), arg.Loc()))
		case !arg.HasOneUse():
			r.Builder.In(body, func() { r.ReplaceValue(arg, arith.NewBool(r.Builder, true)) })
		}
	}
	yield := guard.Body().Last()
	r.InlineBlock(guard.Body(), body, nil)
	r.SetEnd(body)
	cf.NewBr(r.Builder, latch)
	r.SetEnd(latch)
	var carried []*ir.Value
	for _, v := range yield.Operands() {
		carried = append(carried, r.Value(v))
	}
	r.Erase(yield)
	goOn(r.New(arith.AddI, body.Arg(0), step), carried)
	r.SetEnd(exit)
	cf.NewBr(r.Builder, rest)
	r.Replace(op, exit.Args()...)
	return nil
}
