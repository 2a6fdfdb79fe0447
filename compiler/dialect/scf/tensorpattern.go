package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// exactTensor returns the source of a cast that only forgets a tensor's sizes, or nil.
func exactTensor(v *ir.Value) *ir.Value {
	if source := shaped.WeakeningCastSource(v); source != nil && ir.IsTensor(v.Type()) && source.Type() != v.Type() {
		return source
	}
	return nil
}

// refineArg gives a block's argument a more exact type. Its users see the old type through a cast.
func refineArg(arg *ir.Value, t ir.Type, r *rewrite.Rewriter) {
	loose := arg.Type()
	arg.SetType(t)
	cast := tensor.CastTo(r.Builder, arg, loose)
	r.ReplaceUsesIf(arg, cast, func(use *ir.Use) bool { return use.Owner() != cast.Op() && !isWrite(use) })
}

// refineResults replaces a loop by one whose results have the types of the values that it starts with.
func refineResults(op *ir.Op, r *rewrite.Rewriter) {
	exact := r.Retyped(op, op.OperandTypes()[op.NumOperands()-op.NumResults():])
	results := exact.Results()
	for i, result := range results {
		results[i] = tensor.CastTo(r.Builder, result, op.Result(i).Type())
	}
	r.Replace(op, results...)
}

// A For that starts with a tensor whose sizes were cast away carries it with those sizes, if every
// round keeps them.
func carryExactTensor(op *ir.Op, r *rewrite.Rewriter) bool {
	for i := range op.NumResults() {
		source, yield := exactTensor(op.Operand(firstInit+i)), op.Body().Last()
		if source == nil || !op.Result(i).HasOneUse() || !hasSizes(yield.Operand(i), source.Type()) {
			continue
		}
		r.SetOperand(op, firstInit+i, source)
		r.SetStart(op.Body())
		refineArg(op.Body().Arg(1+i), source.Type(), r)
		r.SetBefore(yield)
		r.SetOperand(yield, i, tensor.CastTo(r.Builder, yield.Operand(i), source.Type()))
		refineResults(op, r)
		return true
	}
	return false
}

// hasSizes reports whether a tensor is known to have the static sizes of type t.
func hasSizes(v *ir.Value, t ir.Type) bool {
	return analysis.Prove(v, func(v *ir.Value) ([]*ir.Value, bool) {
		switch op := v.Op(); {
		case !ir.CompatibleShapes(v.Type(), t):
			return nil, false
		case ir.Rank(v.Type()) >= 0 && shaped.HasStaticNumbersOf(ir.ShapeOf(v.Type()), ir.ShapeOf(t)):
			return nil, true
		case shaped.TiedInit(v) != nil:
			return []*ir.Value{shaped.TiedInit(v)}, true
		case op.Is(tensor.Cast), op != nil && op.Has(ir.Elementwise):
			tensors := slices.DeleteFunc(op.Operands(), func(v *ir.Value) bool { return !ir.IsTensor(v.Type()) })
			if op.Is(arith.Select) || len(tensors) == 0 {
				return tensors, len(tensors) > 0
			}
			return tensors[:1], true
		}
		return analysis.Incoming(v)
	})
}

// A Forall whose outputs had their sizes cast away shares them with those sizes.
func shareExactTensors(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	first, _ := op.GroupSpan("outputs")
	r.SetStart(op.Body())
	for i, shared := range sharedArgs(op) {
		source := exactTensor(op.Operand(first + i))
		if source == nil || slices.ContainsFunc(writesTo(shared), func(write *ir.Op) bool {
			return shaped.BoxOf(write).CheckWithin(ir.ShapeOf(source.Type())) != nil
		}) {
			continue
		}
		r.SetOperand(op, first+i, source)
		refineArg(shared, source.Type(), r)
		changed = true
	}
	if changed {
		op.SetDiscardable(nil) // as MLIR does
		refineResults(op, r)
	}
	return changed
}

// dim(forall(outputs)) => dim(outputs)
func dimOfOutput(op *ir.Op, r *rewrite.Rewriter) bool {
	loop := op.Operand(0).DefinedBy(Forall)
	if loop != nil {
		r.SetOperand(op, 0, loop.Group("outputs")[op.Operand(0).Index()])
	}
	return loop != nil
}

// inlineForall replaces a Forall with no counters by its body. Each write becomes an insertion into
// its own output, after any earlier one.
func inlineForall(op *ir.Op, r *rewrite.Rewriter) {
	exit, results := op.Body().Last(), op.Group("outputs")
	var written []int
	for write := range exit.Body().Ops() {
		written = append(written, destination(write).Index())
	}
	r.InlineBlock(op.Body(), op, results...)
	for write := range exit.Body().Ops() {
		result := &results[written[0]]
		*result, written = tensor.NewInsertSlice(r.Builder, write.Operand(0), *result, shaped.SliceOf(write)), written[1:]
	}
	r.Erase(exit)
	r.Replace(op, results...)
}
