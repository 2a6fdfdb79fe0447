package tohandshake

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// lowerAffineAccesses runs --lower-affine on the functions that have an affine load or store.
func lowerAffineAccesses(r *pass.Run, functions []*ir.Op) error {
	var chosen []*ir.Op
	for _, function := range functions {
		for op := range function.Region(0).Ops() {
			if op.Is(affine.Load) || op.Is(affine.Store) {
				chosen = append(chosen, function)
				break
			}
		}
	}
	pipeline := &pass.Pipeline{Anchor: fn.Func.Name}
	if err := pipeline.Add(nil, fromaffine.Pass, ""); err != nil {
		return err
	}
	return r.RunPipelineOnEach(pipeline, chosen)
}

// normalize leaves a function with reachable blocks that end in cf.br or cf.cond_br, but for one
// that returns.
func normalize(function *ir.Op) error {
	body := function.Region(0)
	cf.DropUnreachable(body)
	var returns []*ir.Op
	for op := range body.Ops() {
		if len(op.Regions()) > 0 {
			return op.Errorf("has regions, and so no circuit; lower it to the cf dialect first")
		}
		if hasLooseEffects(op) {
			return op.Errorf("has no circuit: nothing would order its effects, or wait for them")
		}
	}
	for block := range body.Blocks() {
		switch exit := block.Last(); exit.Def {
		case cf.Br, cf.CondBr:
		case cf.Switch:
			expandSwitch(exit)
		case fn.Return:
			returns = append(returns, exit)
		default:
			return exit.Errorf("is a terminator that has no circuit")
		}
	}
	if len(returns) == 0 {
		return function.Errorf("never returns, and so has no circuit")
	}
	if len(returns) > 1 {
		last := body.AddBlock(returns[0].OperandTypes()...)
		ir.AtEnd(last, returns[0].Loc).Do(fn.Return, last.Args()...)
		for _, exit := range returns {
			cf.NewBr(ir.Before(exit), last, exit.Operands()...)
			exit.Erase()
		}
	}
	return resolveMemRefArgs(body)
}

// hasLooseEffects reports whether an operation may act on something other than its memrefs. An
// unregistered one is taken to be a unit of the user's own.
func hasLooseEffects(op *ir.Op) bool {
	effects, known := op.AppendEffects(nil)
	if !known {
		return !op.Has(ir.Unregistered) && !op.Is(fn.Call) && !op.Has(ir.Terminator) &&
			!slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef)
	}
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.On == nil })
}

// resolveMemRefArgs replaces each block argument that is a memref by the one that it always is,
// since a memory is a unit of the circuit and cannot travel as a token.
func resolveMemRefArgs(body *ir.Region) error {
	isPassed := func(v *ir.Value) bool { return ir.IsMemRef(v.Type()) && v.IsArg() && !v.Block().IsEntry() }
	origins := map[*ir.Value]*ir.Value{}
	for _, block := range body.ReversePostOrder() { // so an edge into a block comes before the block
		for i := range block.NumSuccs() {
			for at, v := range block.Last().SuccessorOperands(i) {
				arg := block.Succ(i).Arg(at)
				if !isPassed(arg) {
					continue
				}
				origin := cmp.Or(origins[v], v)
				if cmp.Or(origins[arg], origin) != origin {
					return block.Last().Errorf("has no circuit: a block's argument cannot be one of several memrefs")
				}
				origins[arg] = origin
			}
		}
	}
	for block := range body.Blocks() {
		if !slices.ContainsFunc(block.Args(), isPassed) {
			continue
		}
		for edge := range block.Uses() {
			kept := slices.DeleteFunc(edge.Owner().SuccessorOperands(edge.Index()), func(v *ir.Value) bool { return ir.IsMemRef(v.Type()) })
			edge.Owner().SetSuccessorOperands(edge.Index(), kept)
		}
		for _, arg := range block.Args() {
			if isPassed(arg) {
				arg.ReplaceUses(origins[arg])
			}
		}
		block.EraseArgs(isPassed)
	}
	return nil
}

// expandSwitch tests the cases one after another.
func expandSwitch(op *ir.Op) {
	b, flag, body := ir.Before(op), op.Operand(0), op.ParentRegion()
	for i, value := range cf.CaseValues(op) {
		next := ir.NewBlock()
		body.Insert(next, b.Block.Next())
		matches := arith.NewCmpI(b, num.EQ, flag, arith.NewConstant(b, ir.NewInt(flag.Type(), value)))
		cf.NewCondBr(b, matches, op.Successor(i+1), op.SuccessorOperands(i+1), next, nil)
		b.SetEnd(next)
	}
	cf.NewBr(b, op.Successor(0), op.SuccessorOperands(0)...)
	op.Erase()
}
