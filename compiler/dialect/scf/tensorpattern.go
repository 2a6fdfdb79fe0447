package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/shaped"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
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

// A For that starts with a tensor whose sizes were cast away carries it with those sizes.
func carryExactTensor(op *ir.Op, r *rewrite.Rewriter) bool {
	for i := range op.NumResults() {
		source, yield := exactTensor(op.Operand(firstInit+i)), op.Body().Last()
		if source == nil || !op.Result(i).HasOneUse() || mayResize(yield.Operand(i), op.Body().Arg(1+i), source.Type()) {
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

// mayResize reports whether there is a sign that the tensor which a loop yields for arg lacks the
// sizes of type t: it comes from an operation that chooses its sizes, or from another argument.
func mayResize(next, arg *ir.Value, t ir.Type) bool {
	for {
		op := next.Op()
		switch {
		case !tensor.CanCast(next.Type(), t):
			return true
		case shaped.Refines(next.Type(), t) || next == arg:
			return false
		case op == nil || op.Block() != arg.Block():
			return true
		case op.Is(tensor.Cast):
			next = op.Operand(0)
		case op.Is(tensor.Insert) || op.Is(tensor.InsertSlice):
			next = op.Operand(1)
		default:
			return op.Def.Dialect() == tensor.Dialect
		}
	}
}

// A Forall whose outputs had their sizes cast away shares them with those sizes.
func shareExactTensors(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	first, _ := op.GroupSpan("outputs")
	r.SetStart(op.Body())
	for i, shared := range sharedArgs(op) {
		source := exactTensor(op.Operand(first + i))
		if source == nil || slices.ContainsFunc(writesTo(shared), func(write *ir.Op) bool {
			return shaped.BoxOf(write).Within(ir.ShapeOf(source.Type())) != nil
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
