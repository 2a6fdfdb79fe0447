package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachPatterns(d *ir.Dialect, nests []*ir.OpDef) {
	for _, def := range nests {
		if def.Traits&ir.SizedOperands != 0 {
			def.FoldAll = func(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) { return nil, shaped.FoldMemRefCasts(op, nil) }
		}
		rewrite.Canonical(d, def, "EraseDeadLinalgOp", overNothing)
		rewrite.CanonicalOn(d, def, tensor.Cast, "FoldTensorCastConsumerOp", castOfResult(def))
		rewrite.Canonical(d, def, "InferStaticShapeOfOperands", shareStaticSizes)
		tensor.AbsorbCasts(d, def)
	}
	Transpose.FoldAll = foldTranspose
	rewrite.Canonical(d, Generic, "EraseIdentityLinalgOp", identity)
	rewrite.Canonical(d, Broadcast, "EraseIdentityLinalgOp", identity)
	rewrite.Canonical(d, Broadcast, "FoldBroadcasts", broadcastOfBroadcast)
	rewrite.Canonical(d, Copy, "EraseSelfCopy", copyToItself)
	rewrite.Canonical(d, Transpose, "FoldTransposeWithTranspose", transposeOfTranspose)
	rewrite.Canonical(d, Transpose, "SwapTransposeWithBroadcast", transposeOfBroadcast)
	rewrite.CanonicalOn(d, Fill, Copy, "FoldFillWithCopy", copyWithFill)
	rewrite.CanonicalOn(d, Fill, Transpose, "FoldFillWithTranspose", transposeOfFill)
	rewrite.CanonicalOn(d, Fill, tensor.Extract, "FoldFillWithTensorExtract", extractOfFill)
	rewrite.CanonicalOn(d, Fill, tensor.Concat, "FoldConcatsOfFill", concatOfFills)
	rewrite.CanonicalOn(d, Fill, tensor.Pad, "FoldFillWithPad", padOfFill)
	rewrite.CanonicalOn(d, Fill, tensor.ExpandShape, "FoldFillWithTensorReshape", reshapeOfFill)
	rewrite.CanonicalOn(d, Fill, tensor.CollapseShape, "FoldFillWithTensorReshape", reshapeOfFill)
}

// Generalize is --linalg-generalize-named-ops.
var Generalize = &pass.Def{
	Name:    "linalg-generalize-named-ops",
	Title:   "LinalgGeneralizeNamedOpsPass",
	Summary: "Write each named linalg operation as a linalg.generic",
	Run: func(run *pass.Run, root *ir.Op) error {
		var patterns rewrite.Set
		for _, def := range Dialect.Ops() {
			patterns.Add(def, generalize)
		}
		return rewrite.Greedy(run.Context, root, patterns.For, rewrite.Config{})
	},
}

func generalize(op *ir.Op, r *rewrite.Rewriter) bool {
	if !IsStructured(op) || op.Is(Generic) {
		return false
	}
	r.ReplaceOp(op, r.Create(Generic, ir.Spec{
		Groups: op.Groups(), Types: op.ResultTypes(), Attrs: NestOf(op).attrs(), Regions: op.Regions(), Exact: true,
	}))
	return true
}

// A nest in which a loop never runs does nothing to its memrefs.
func overNothing(op *ir.Op, r *rewrite.Rewriter) bool {
	if !OnBuffers(op) || !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return slices.Contains(shapeOf(v), 0) }) {
		return false
	}
	r.Erase(op)
	return true
}

// replaceWithOperands replaces op by a copy with other operands, and casts its results back.
func replaceWithOperands(op *ir.Op, r *rewrite.Rewriter, operands []*ir.Value) *ir.Op {
	exact := r.Clone(op, new(ir.Mapping))
	exact.SetOperands(operands)
	results := exact.Results()
	for i, result := range results {
		result.SetType(shaped.TiedInit(result).Type())
		results[i] = tensor.CastTo(r.Builder, result, op.Result(i).Type())
	}
	r.Replace(op, results...)
	return exact
}

// cast(op(init)) => op(cast(init)), for a cast that adds static sizes
func castOfResult(def *ir.OpDef) rewrite.Func {
	return func(cast *ir.Op, r *rewrite.Rewriter) bool {
		result := cast.Operand(0)
		op := result.DefinedBy(def)
		if op == nil || op.Block() != cast.Block() || !shaped.Refines(cast.Type(), result.Type()) {
			return false
		}
		operands := op.Operands()
		init := &operands[numInputs(op)+result.Index()]
		*init = r.At(op).NewAs(tensor.Cast, cast.Type(), *init)
		r.Replace(cast, replaceWithOperands(op, r, operands).Result(result.Index()))
		return true
	}
}

// A size that is static in one operand is cast onto the others that the same loop indexes.
func shareStaticSizes(op *ir.Op, r *rewrite.Rewriter) bool {
	operands := op.Operands()
	if OnBuffers(op) || !slices.ContainsFunc(operands, func(v *ir.Value) bool { return slices.Contains(shapeOf(v), ir.Dynamic) }) {
		return false
	}
	n := NestOf(op)
	if slices.ContainsFunc(n.Maps, func(m *affinemap.Map) bool { return !m.IsProjectedPermutation(false) }) {
		return false
	}
	sizes := slices.Repeat([]int64{ir.Dynamic}, len(n.Reduces))
	for i, v := range operands {
		if source := shaped.CastSource(v); source != nil && ir.HasStaticShape(source.Type()) {
			v = source
		}
		for dim, size := range shapeOf(v) {
			if known := &sizes[n.Maps[i].Results.At(dim).Pos]; *known == ir.Dynamic {
				*known = size
			} else if size != ir.Dynamic && size != *known {
				return false
			}
		}
	}
	changed := false
	for i, v := range operands {
		shape := slices.Clone(shapeOf(v))
		for dim := range shape {
			shape[dim] = sizes[n.Maps[i].Results.At(dim).Pos]
		}
		if slices.Equal(shape, shapeOf(v)) {
			continue
		}
		if t, err := v.Type().(ir.Shaped).WithShape(shape); err == nil {
			operands[i], changed = r.NewAs(tensor.Cast, t, v), true
		}
	}
	if changed {
		replaceWithOperands(op, r, operands)
	}
	return changed
}

// A nest that only passes each element on gives its inputs.
func identity(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Body().Len() != 1 {
		return false
	}
	n := NestOf(op)
	if len(n.Maps) == 0 || !n.Maps[0].IsPermutation() || slices.ContainsFunc(n.Maps, func(m *affinemap.Map) bool { return m != n.Maps[0] }) {
		return false
	}
	sources := op.Body().Last().Operands()
	for i, v := range sources {
		if !v.IsArg() || v.Block() != op.Body() {
			return false
		}
		sources[i] = op.Operand(v.Index())
	}
	if OnBuffers(op) {
		if !slices.Equal(sources, shaped.Inits(op)) {
			return false
		}
		r.Erase(op)
		return true
	}
	if !slices.EqualFunc(ir.TypesOf(sources), op.ResultTypes(), func(from, to ir.Type) bool { return from == to || tensor.CanCast(from, to) }) {
		return false
	}
	for i, v := range sources {
		sources[i] = tensor.CastTo(r.Builder, v, op.Result(i).Type())
	}
	r.Replace(op, sources...)
	return true
}

// copy(x, x) => x
func copyToItself(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Operand(0) != op.Operand(1) {
		return false
	}
	r.Replace(op, op.OperandRange(0, op.NumResults())...)
	return true
}

// A transpose that moves nothing gives its input.
func foldTranspose(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	if op.NumResults() == 1 && op.Type() == op.Operand(0).Type() && slices.IsSorted(op.Ints("permutation")) {
		return []ir.Mixed{op.Operand(0).Mixed()}, true
	}
	return nil, false
}

// transpose(transpose(x)) => transpose(x)
func transposeOfTranspose(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(Transpose)
	if inner == nil {
		return false
	}
	r.Replace(op, NewTranspose(r.Builder, inner.Operand(0), op.Operand(1), Permuted(inner.Ints("permutation"), op.Ints("permutation"))))
	return true
}

// transpose(broadcast(x)) => broadcast(transpose(x)), which moves fewer elements
func transposeOfBroadcast(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(Broadcast)
	if inner == nil || !op.Operand(0).HasOneUse() {
		return false
	}
	x, outer, added := inner.Operand(0), op.Ints("permutation"), inner.Ints("dimensions")
	kept := Others(len(outer), added)
	var permutation []int64
	for _, dim := range outer {
		if i, found := slices.BinarySearch(kept, dim); found {
			permutation = append(permutation, int64(i))
		}
	}
	init := tensor.NewEmpty(r.Builder, Permuted(tensor.Sizes(r.Builder, x), permutation), elemOf(x))
	r.Replace(op, NewBroadcast(r.Builder, NewTranspose(r.Builder, x, init, permutation), op.Operand(1), Permuted(Inverse(outer), added)))
	return true
}

// broadcast(broadcast(x)) => broadcast(x)
func broadcastOfBroadcast(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(Broadcast)
	if inner == nil {
		return false
	}
	outer := op.Ints("dimensions")
	added := slices.Concat(outer, Permuted(Others(initRank(op), outer), inner.Ints("dimensions")))
	slices.Sort(added)
	r.Replace(op, NewBroadcast(r.Builder, inner.Operand(0), op.Operand(1), added))
	return true
}
