package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachPatterns(d *ir.Dialect) {
	rewrite.Canonical(d, AccessChain, "CombineChainedAccessChain", joinChains)
	rewrite.Canonical(d, CompositeExtract, "ExtractionsFromLongChain", insertChain().Shortcut)
	rewrite.Canonical(d, IAddCarry, "IAddCarryFold", simplifyWide)
	rewrite.Canonical(d, SMulExtended, "MulExtendedFold", simplifyWide)
	rewrite.Canonical(d, UMulExtended, "MulExtendedFold", simplifyWide)
	rewrite.Canonical(d, UMulExtended, "UMulExtendedOpXOne", multiplyByOne)
	rewrite.Canonical(d, UMod, "UModSimplification", remainderOfRemainder)
	rewrite.Canonical(d, Selection, "ConvertSelectionOpToSelect", storeSelected)
	for _, pair := range [][2]*ir.OpDef{
		{IEqual, INotEqual}, {INotEqual, IEqual}, {LogicalEqual, LogicalNotEqual}, {LogicalNotEqual, LogicalEqual},
	} {
		rewrite.Canonical(d, LogicalNot, "ConvertLogicalNotOf"+pair[0].Name[len("spirv."):], negateComparison(pair[0], pair[1]))
	}
}

// AccessChain (AccessChain p[i])[j] => AccessChain p[i, j]
func joinChains(op *ir.Op, r *rewrite.Rewriter) bool {
	first := op.Operand(0).DefinedBy(AccessChain)
	if first != nil {
		r.Replace(op, r.NewAs(AccessChain, op.Type(), append(first.Operands(), op.Group("indices")...)...))
	}
	return first != nil
}

// !(x == y) => x != y, and the reverse
func negateComparison(comparison, opposite *ir.OpDef) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		compared := op.Operand(0).DefinedBy(comparison)
		if compared != nil {
			r.Loc = ir.FusedLoc(nil, op.Loc, compared.Loc)
			r.Replace(op, r.New(opposite, compared.Operands()...))
		}
		return compared != nil
	}
}

// x + 0 => {x, 0}; x * 0 => {0, 0}; and two constants => their two halves
func simplifyWide(op *ir.Op, r *rewrite.Rewriter) bool {
	x, y, t := op.Operand(0), op.Operand(1), op.Operand(0).Type()
	if arith.IsInt(y.Constant(), num.Int.IsZero) {
		if !op.Is(IAddCarry) {
			x = NewNumber(r.Builder, t, 0)
			y = x
		}
		r.Replace(op, r.NewAs(CompositeConstruct, op.Type(), x, y))
		return true
	}
	xs, ys := constantLanes(x), constantLanes(y)
	if xs == nil || ys == nil {
		return false
	}
	var halves [2]*ir.Value
	for half := range halves {
		lanes := make([]num.Int, len(xs))
		for i := range lanes {
			lanes[i] = ir.As[wideKernel](op)(xs[i], ys[i]).Extract(half*xs[i].Width(), xs[i].Width())
		}
		if vector, ok := t.(*ir.VectorType); ok {
			halves[half] = NewConstant(r.Builder, t, ir.Must(ir.DenseInts(vector, lanes...)))
		} else {
			halves[half] = NewConstant(r.Builder, t, ir.NewInt(t, lanes[0]))
		}
	}
	low := newInsert(r.Builder, halves[0], r.NewAs(Undef, op.Type()), 0)
	r.Replace(op, newInsert(r.Builder, halves[1], low, 1))
	return true
}

// constantLanes returns the elements of a constant integer or vector of them, or nil.
func constantLanes(v *ir.Value) (lanes []num.Int) {
	switch value := v.Constant().(type) {
	case *ir.IntAttr:
		lanes = append(lanes, value.Value)
	case *ir.DenseAttr:
		for i := range value.Len() {
			lanes = append(lanes, value.IntAt(i))
		}
	}
	return lanes
}

// UMulExtended x, 1 => {x, 0}
func multiplyByOne(op *ir.Op, r *rewrite.Rewriter) bool {
	x, applies := op.Operand(0), arith.IsInt(op.Operand(1).Constant(), num.Int.IsOne)
	if applies {
		r.Replace(op, r.NewAs(CompositeConstruct, op.Type(), x, NewNumber(r.Builder, x.Type(), 0)))
	}
	return applies
}

// (x % a) % b => x % b, if b divides a
func remainderOfRemainder(op *ir.Op, r *rewrite.Rewriter) bool {
	first := op.Operand(0).DefinedBy(UMod)
	if first == nil {
		return false
	}
	a, b := constantLanes(first.Operand(1)), constantLanes(op.Operand(1))
	divides := func(a, b num.Int) bool { return !b.IsZero() && a.Uint64()%b.Uint64() == 0 }
	if a == nil || !slices.EqualFunc(a, b, divides) {
		return false
	}
	r.Replace(op, r.New(UMod, first.Operand(0), op.Operand(1)))
	return true
}

// if c { Store p, x } else { Store p, y } => Store p, (Select c, x, y)
func storeSelected(op *ir.Op, r *rewrite.Rewriter) bool {
	body := op.Region(0)
	if body.Len() != 4 || op.NumResults() > 0 || body.Entry().Len() != 1 || !body.Entry().Last().Is(BranchConditional) {
		return false
	}
	choice := body.Entry().Last()
	var stores [2]*ir.Op
	for i, arm := range choice.Successors() {
		stores[i] = arm.First()
		if arm.Len() != 2 || arm.NumArgs() > 0 || !stores[i].Is(Store) ||
			!arm.Last().Is(Branch) || arm.Succ(0) != body.Last() {
			return false
		}
	}
	pointer := stores[0].Operand(0)
	if stores[1].Operand(0) != pointer || !slices.Equal(stores[0].Props(), stores[1].Props()) ||
		!scalarOrVector.Match(pointee(pointer.Type())) {
		return false
	}
	NewStore(r.Builder, pointer, r.New(Select, choice.Operand(0), stores[0].Operand(1), stores[1].Operand(1)), stores[0].Attrs()...)
	r.Erase(op)
	return true
}
