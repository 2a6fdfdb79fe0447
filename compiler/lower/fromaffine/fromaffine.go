// Package fromaffine lowers the affine dialect to the arith, scf, memref and vector dialects.
package fromaffine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Pass is --lower-affine.
var Pass = &pass.Def{
	Name:    "lower-affine",
	Title:   "LowerAffinePass",
	Summary: "Replace affine operations by arithmetic, structured control flow and plain memory accesses",
	Run: func(r *pass.Run, op *ir.Op) error {
		c := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
			switch op.Def.Dialect() {
			case arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect:
				return convert.Legal
			}
			return convert.Optional
		}}
		AddPatterns(&c)
		return c.Run(r, op)
	},
}

// AddPatterns adds the lowering of each affine operation. What they build keeps the original types,
// for other patterns to convert.
func AddPatterns(c *convert.Conversion) {
	for def, lower := range map[*ir.OpDef]func(*ir.Op, *convert.Rewriter) []*ir.Value{
		affine.Apply:       lowerExtremum(arith.MinSI),
		affine.Min:         lowerExtremum(arith.MinSI),
		affine.Max:         lowerExtremum(arith.MaxSI),
		affine.Load:        lowerAccess(memref.Load),
		affine.Store:       lowerAccess(memref.Store),
		affine.Prefetch:    lowerAccess(memref.Prefetch),
		affine.VectorLoad:  lowerAccess(vector.Load),
		affine.VectorStore: lowerAccess(vector.Store),
		affine.DMAStart:    lowerDMAStart,
		affine.DMAWait:     lowerDMAWait,
		affine.For:         lowerFor,
		affine.If:          lowerIf,
		affine.Parallel:    lowerParallel,
		affine.Linearize:   lowerLinearize,
		affine.Delinearize: lowerDelinearize,
	} {
		c.Add(def, func(op *ir.Op, r *convert.Rewriter) error {
			if err := check(op); err != nil {
				return err
			}
			r.Replace(op, lower(op, r)...)
			return nil
		})
	}
}

func lowerExtremum(pick *ir.OpDef) func(*ir.Op, *convert.Rewriter) []*ir.Value {
	return func(op *ir.Op, r *convert.Rewriter) []*ir.Value {
		return []*ir.Value{extremum(r.Builder, pick, affine.BindingOf(op))}
	}
}

// lowerAccess returns the lowering to an operation that has indexes in place of the map's operands.
func lowerAccess(def *ir.OpDef) func(*ir.Op, *convert.Rewriter) []*ir.Value {
	return func(op *ir.Op, r *convert.Rewriter) []*ir.Value {
		b := affine.BindingOf(op)
		return r.Create(def, ir.Spec{
			Operands: append(op.OperandRange(0, op.NumOperands()-len(b.Operands)), expandBinding(r.Builder, b)...),
			Types:    op.ResultTypes(),
			Attrs:    slices.DeleteFunc(op.AppendProps(nil), func(a ir.NamedAttr) bool { return a.Name == affine.MapAttr }),
		}).Results()
	}
}

// expandElement builds the indexes of an element, and returns them after its memref.
func expandElement(b *ir.Builder, e affine.Element) []*ir.Value {
	return append([]*ir.Value{e.MemRef}, expandBinding(b, e.Binding)...)
}

func lowerDMAStart(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	at, counts := affine.DMAOperands(op)
	source, dest, tag := expandElement(r.Builder, at[0]), expandElement(r.Builder, at[1]), expandElement(r.Builder, at[2])
	r.Do(memref.DMAStart, slices.Concat(source, dest, counts[:1], tag, counts[1:])...)
	return nil
}

func lowerDMAWait(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	at, counts := affine.DMAOperands(op)
	r.Do(memref.DMAWait, append(expandElement(r.Builder, at[0]), counts...)...)
	return nil
}

// structure builds an scf operation that takes over op's regions, and ends each of them with what
// end builds in place of its yield.
func structure(op *ir.Op, r *convert.Rewriter, def *ir.OpDef, end func(*ir.Builder, *ir.Op), operands ...[]*ir.Value) []*ir.Value {
	lowered := r.Create(def, ir.Spec{Groups: operands, Types: op.ResultTypes(), Regions: op.Regions(), Exact: true})
	for _, region := range lowered.Regions() {
		if block := region.Entry(); block != nil {
			yield := block.Last()
			r.SetEnd(block)
			end(r.Builder, yield)
			r.Erase(yield)
		}
	}
	return lowered.Results()
}

func lowerYield(b *ir.Builder, yield *ir.Op) {
	b.Loc = yield.Loc
	b.Do(scf.Yield, yield.Operands()...)
}

// expandRanges builds the bounds and steps of a loop's counters.
func expandRanges(b *ir.Builder, ranges []affine.Range) (lower, upper, steps []*ir.Value) {
	for _, each := range ranges {
		lower = append(lower, extremum(b, arith.MaxSI, each.Lower))
		upper = append(upper, extremum(b, arith.MinSI, each.Upper))
	}
	for _, each := range ranges {
		steps = append(steps, arith.NewIndex(b, each.Step))
	}
	return lower, upper, steps
}

func lowerFor(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	lower, upper, step := expandRanges(r.Builder, affine.RangesOf(op))
	return structure(op, r, scf.For, lowerYield, lower, upper, step, op.Group("inits"))
}

func lowerParallel(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	ranges := affine.RangesOf(op)
	if len(ranges) == 0 { // the body runs once, and scf.parallel needs a counter
		ranges = append(ranges, affine.Range{
			Lower: affine.Binding{Map: affinemap.OfConstants(0)}, Upper: affine.Binding{Map: affinemap.OfConstants(1)}, Step: 1,
		})
		op.Body().AddArg(ir.Index, op.Loc)
	}
	lower, upper, steps := expandRanges(r.Builder, ranges)
	var identities []*ir.Value
	kinds := affine.ReductionsOf(op)
	for i, kind := range kinds {
		identities = append(identities, arith.NewConstant(r.Builder, kind.Identity(op.Result(i).Type())))
	}
	reduce := func(b *ir.Builder, yield *ir.Op) {
		b.Loc = yield.Loc
		scf.NewReduce(b, yield.Operands(), func(i int, x, y *ir.Value) *ir.Value {
			b.Loc = op.Loc
			return kinds[i].Combine(b, x, y)
		})
	}
	return structure(op, r, scf.Parallel, reduce, lower, upper, steps, identities)
}

func lowerIf(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	set, zero := affine.ConditionOf(op), arith.NewIndex(r.Builder, 0)
	binding := affine.Binding{Map: set.AsMap(), Operands: op.Operands()}
	var all *ir.Value
	for _, constraint := range set.Constraints.All() {
		relation := num.SGE
		if constraint.IsEq {
			relation = num.EQ
		}
		holds := arith.NewCmpI(r.Builder, relation, expandResult(r.Builder, binding, constraint.Expr), zero)
		if all == nil {
			all = holds
		} else {
			all = r.New(arith.AndI, all, holds)
		}
	}
	return structure(op, r, scf.If, lowerYield, []*ir.Value{all})
}
