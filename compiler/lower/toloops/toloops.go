// Package toloops lowers linalg's operations on memrefs to loops, loads and stores.
package toloops

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Pass is --convert-linalg-to-loops. As in MLIR, operations on tensors stay as they are.
var Pass = &pass.Def{
	Name:    "convert-linalg-to-loops",
	Title:   "ConvertLinalgToLoopsPass",
	Summary: "Replace linalg's operations on memrefs by scf.for loops",
	Run: func(run *pass.Run, root *ir.Op) error {
		var nests rewrite.Set
		for _, def := range linalg.Dialect.Ops() {
			nests.Add(def, lower)
		}
		return rewrite.Greedy(run.Context, root, func(def *ir.OpDef) []*rewrite.Pattern {
			if def == memref.Dim || def == tensor.Dim || def == affine.Apply {
				return rewrite.CanonicalPatterns(run.Dialects)(def)
			}
			return nests.For(def)
		}, rewrite.Config{})
	},
}

func lower(op *ir.Op, r *rewrite.Rewriter) bool {
	if !linalg.IsStructured(op) || !linalg.OnBuffers(op) {
		return false
	}
	nest, b := linalg.NestOf(op), r.Builder
	sizes := make([][]ir.Mixed, op.NumOperands())
	for i, m := range nest.Maps {
		for dim := range m.Results.Len() {
			sizes[i] = append(sizes[i], memref.NewDim(b, op.Operand(i), dim))
		}
	}
	built := map[ir.Mixed]*ir.Value{} // or most of the new operations would be duplicates to remove
	index := func(n ir.Mixed) *ir.Value {
		if built[n] == nil {
			built[n] = arith.AsIndex(b, n)
		}
		return built[n]
	}
	var from, to, steps []*ir.Value
	trips, _ := nest.Trips()
	for _, trip := range trips {
		from = append(from, index(ir.KnownIndex(0)))
		to = append(to, index(sizes[trip.Operand][trip.Dim]))
		steps = append(steps, index(ir.KnownIndex(1)))
	}
	scf.NewLoopNest(b, from, to, steps, nil, func(counters, _ []*ir.Value) []*ir.Value {
		iteration(b, op, nest, counters)
		return nil
	})
	r.Erase(op)
	return true
}

// iteration builds the loads, the body and the stores for one value of the counters.
func iteration(b *ir.Builder, op *ir.Op, nest linalg.Nest, counters []*ir.Value) {
	position := func(operand int) []*ir.Value {
		m := nest.Maps[operand]
		indices := make([]*ir.Value, m.Results.Len())
		for i, e := range m.Results.All() {
			if e.IsDim() {
				indices[i] = counters[e.Pos]
			} else {
				indices[i] = affine.NewApply(b, affine.Binding{Map: m.WithResults(e), Operands: counters}.Canonical())
			}
		}
		return indices
	}
	var values ir.Mapping
	for i, v := range op.Operands() {
		if ir.IsMemRef(v.Type()) {
			v = memref.NewLoad(b, v, position(i)...)
		}
		values.Map(op.Body().Arg(i), v)
	}
	inits := shaped.Inits(op)
	targets := make([][]*ir.Value, len(inits))
	for i := range inits {
		targets[i] = position(op.NumOperands() - len(inits) + i)
	}
	for inner := range op.Body().Ops() {
		switch {
		case inner.Is(linalg.Index):
			values.Map(inner.Result(0), counters[inner.Int("dim")])
		case inner.Is(linalg.Yield):
			for i, init := range inits {
				memref.NewStore(b, values.Value(inner.Operand(i)), init, targets[i]...)
			}
		default:
			b.Clone(inner, &values)
		}
	}
}
