// Package tocf lowers the scf dialect's loops and conditionals to blocks and branches.
package tocf

import (
	"errors"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Pass is --convert-scf-to-cf.
var Pass = &pass.Def{
	Name:    "convert-scf-to-cf",
	Title:   "SCFToControlFlowPass",
	Summary: "Replace structured control flow by branches",
	Options: []pass.Option{{Name: "allow-pattern-rollback", Kind: pass.Bool, Default: "true", Help: "Either value holds, since no pattern needs rolling back"}},
	Run: func(r *pass.Run, op *ir.Op) error {
		c := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
			if op.Def.Dialect() == scf.Dialect && !op.Has(ir.Terminator) {
				return convert.Illegal
			}
			return convert.Legal
		}}
		AddPatterns(&c)
		KeepStackBounded(op)
		return c.Run(r, op)
	},
}

// AddPatterns adds the lowering of each scf operation, which also removes its terminators. The cf and
// arith operations and the blocks that they build keep the original types, for other patterns to convert.
func AddPatterns(c *convert.Conversion) {
	c.Add(scf.ExecuteRegion, splitting(lowerExecuteRegion))
	c.Add(scf.For, splitting(lowerFor))
	c.Add(scf.If, splitting(lowerIf))
	c.Add(scf.IndexSwitch, splitting(lowerIndexSwitch))
	c.Add(scf.While, splitting(lowerWhile))
	c.Add(scf.Parallel, lowerParallel)
	c.Add(scf.Forall, lowerParallel)
}

// splitting returns a pattern that cuts an operation's block in two. Lower starts at the end of the
// first part, puts its blocks before the rest, and returns what stands for the results.
func splitting(lower func(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value) convert.Func {
	return func(op *ir.Op, r *convert.Rewriter) error {
		if err := convert.NeedBlocks(op); err != nil {
			return err
		}
		rest := op.Block().SplitBefore(op)
		r.SetEnd(rest.Prev())
		r.Replace(op, lower(op, rest, r)...)
		return nil
	}
}

// inlineRegion moves a region's blocks to before a target, to which each yield now jumps. It returns
// the first block.
func inlineRegion(region *ir.Region, target *ir.Block, r *convert.Rewriter) *ir.Block {
	entry := region.Entry()
	for block := range region.Blocks() {
		if yield := block.Last(); yield.Is(scf.Yield) {
			r.Erase(yield)
			r.Builder.In(block, func() { cf.NewBr(r.Builder, target, yield.Operands()...) })
		}
	}
	target.Region().Splice(region, target)
	return entry
}

// takeResults gives a block an argument for each of op's results.
func takeResults(block *ir.Block, op *ir.Op) []*ir.Value {
	for _, t := range op.ResultTypes() {
		block.AddArg(t, op.Loc)
	}
	return slices.Clone(block.Args())
}

// annotate puts a loop's attributes of the llvm dialect on its back edge, where LLVM looks for them.
func annotate(backEdge, loop *ir.Op) {
	for _, attr := range loop.Discardable().All() {
		if strings.HasPrefix(attr.Value.String(), "#llvm.") {
			backEdge.SetAttr(attr.Name, attr.Value)
		}
	}
}

func lowerExecuteRegion(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value {
	cf.NewBr(r.Builder, op.Body())
	inlineRegion(op.Region(0), rest, r)
	return takeResults(rest, op)
}

func lowerIf(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value {
	join := rest
	if op.NumResults() > 0 {
		join = ir.NewBlock()
		rest.Region().Insert(join, rest)
		r.Builder.In(join, func() { cf.NewBr(r.Builder, rest) })
	}
	then, otherwise := inlineRegion(op.Region(0), join, r), join
	if !op.Region(1).Empty() {
		otherwise = inlineRegion(op.Region(1), join, r)
	}
	cf.NewCondBr(r.Builder, op.Operand(0), then, nil, otherwise, nil)
	return takeResults(join, op)
}

func lowerIndexSwitch(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value {
	var cases []cf.Case
	for i, value := range op.Ints("cases") {
		cases = append(cases, cf.Case{Value: num.NewInt(64, value), To: inlineRegion(op.Region(i+1), rest, r)})
	}
	fallback := cf.Case{To: inlineRegion(op.Region(0), rest, r)}
	// In any narrower type, values that differ only in their high bits would take the same case.
	cf.NewSwitch(r.Builder, cf.Switch, r.NewAs(arith.IndexCast, ir.I64, op.Operand(0)), fallback, cases)
	return takeResults(rest, op)
}

// lowerFor makes a header, which takes the counter and the carried values and tests the bound.
func lowerFor(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value {
	body := op.Body().SplitBefore(op.Body().First())
	header, yield := op.Body(), body.Last()
	rest.Region().Splice(op.Region(0), rest)
	counter := header.Arg(0)
	r.Erase(yield)
	r.Builder.In(body, func() {
		next := r.New(arith.AddI, counter, op.Operand(2))
		annotate(cf.NewBr(r.Builder, header, slices.Insert(yield.Operands(), 0, next)...), op)
	})
	cf.NewBr(r.Builder, header, slices.Insert(op.Group("initArgs"), 0, op.Operand(0))...)
	below := num.SLT
	if op.Flag("unsignedCmp") {
		below = num.ULT
	}
	r.SetEnd(header)
	cf.NewCondBr(r.Builder, arith.NewCmpI(r.Builder, below, counter, op.Operand(1)), body, nil, rest, nil)
	return header.Args()[1:]
}

// lowerWhile leaves out a body that only passes its arguments on.
func lowerWhile(op *ir.Op, rest *ir.Block, r *convert.Rewriter) []*ir.Value {
	test, body := op.Body(), op.Region(1).Entry()
	condition, yield := test.Last(), body.Last()
	passed := condition.Group("args")
	rest.Region().Splice(op.Region(0), rest)
	cf.NewBr(r.Builder, test, op.Operands()...)
	r.Erase(condition)
	r.SetEnd(test)
	r.Loc = condition.Loc
	if body.Len() == 1 && slices.Equal(yield.Operands(), body.Args()) {
		annotate(cf.NewCondBr(r.Builder, condition.Operand(0), test, passed, rest, nil), op)
		return passed
	}
	rest.Region().Splice(op.Region(1), rest)
	cf.NewCondBr(r.Builder, condition.Operand(0), body, passed, rest, nil)
	r.Erase(yield)
	r.SetEnd(body)
	r.Loc = yield.Loc
	annotate(cf.NewBr(r.Builder, test, yield.Operands()...), op)
	return passed
}

// lowerParallel turns a Parallel or a Forall into a nest of For loops, which carry the reductions.
func lowerParallel(op *ir.Op, r *convert.Rewriter) error {
	if op.Is(scf.Forall) && op.NumResults() > 0 {
		return errors.New("it has shared outputs, which must be bufferized first")
	}
	if err := convert.NeedBlocks(op); err != nil {
		return err
	}
	lower, upper, steps := scf.Bounds(op)
	inits := op.OperandRange(op.NumOperands()-op.NumResults(), op.NumResults())
	b := r.Builder
	r.Replace(op, scf.NewLoopNest(b, arith.AsIndexes(b, lower), arith.AsIndexes(b, upper), arith.AsIndexes(b, steps), inits,
		func(counters, totals []*ir.Value) []*ir.Value {
			exit := op.Body().Last()
			r.InlineBlock(op.Body(), r.Block, r.Before, counters...)
			for i, total := range totals {
				reduction := exit.Region(i).Entry()
				result := reduction.Last()
				totals[i] = result.Operand(0)
				r.Erase(result)
				r.InlineBlock(reduction, r.Block, r.Before, total, exit.Operand(i))
			}
			r.Erase(exit)
			return totals
		})...)
	return nil
}
