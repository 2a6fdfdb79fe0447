package arith

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachPatterns(d *ir.Dialect) {
	for _, row := range []struct {
		def   *ir.OpDef
		name  string
		apply rewrite.Func
	}{
		{AddI, "AddIAddConstant", joinOffsets(0, AddI, 0)},
		{AddI, "AddISubConstantRHS", joinOffsets(0, SubI, 0)},
		{AddI, "AddISubConstantLHS", joinOffsets(0, SubI, 1)},
		{AddI, "AddIMulNegativeOneRhs", addOfNegation(1)},
		{AddI, "AddIMulNegativeOneLhs", addOfNegation(0)},
		{SubI, "SubIRHSAddConstant", joinOffsets(1, AddI, 0)},
		{SubI, "SubILHSAddConstant", joinOffsets(0, AddI, 0)},
		{SubI, "SubIRHSSubConstantRHS", joinOffsets(1, SubI, 0)},
		{SubI, "SubIRHSSubConstantLHS", joinOffsets(1, SubI, 1)},
		{SubI, "SubILHSSubConstantRHS", joinOffsets(0, SubI, 0)},
		{SubI, "SubILHSSubConstantLHS", joinOffsets(0, SubI, 1)},
		{SubI, "SubISubILHSRHSLHS", subOfOwnDifference},
		{MulI, "MulIMulIConstant", joinFactors},
		{AddUIExtended, "AddUIExtendedToAddI", onlyFirstResult(AddI)},
		{MulSIExtended, "MulSIExtendedToMulI", onlyFirstResult(MulI)},
		{MulSIExtended, "MulSIExtendedRHSOne", signedProductWithOne},
		{MulUIExtended, "MulUIExtendedToMulI", onlyFirstResult(MulI)},
		{AndI, "AndOfExtUI", bitwiseOfExtensions(ExtUI)},
		{AndI, "AndOfExtSI", bitwiseOfExtensions(ExtSI)},
		{OrI, "OrOfExtUI", bitwiseOfExtensions(ExtUI)},
		{OrI, "OrOfExtSI", bitwiseOfExtensions(ExtSI)},
		{XOrI, "XOrIOfExtUI", bitwiseOfExtensions(ExtUI)},
		{XOrI, "XOrIOfExtSI", bitwiseOfExtensions(ExtSI)},
		{XOrI, "XOrINotCmpI", notOfComparison},
		{MulF, "MulFOfNegF", cancelNegations},
		{DivF, "DivFOfNegF", cancelNegations},

		{ExtSI, "ExtSIOfExtUI", recast(ExtUI, ExtUI, nil)},
		{TruncI, "TruncIExtSIToExtSI", recast(ExtSI, ExtSI, stillWidens)},
		{TruncI, "TruncIExtUIToExtUI", recast(ExtUI, ExtUI, stillWidens)},
		{TruncI, "TruncIShrSIToTrunciShrUI", truncOfSignedShift},
		{TruncF, "TruncFSIToFPToSIToFP", recast(SIToFP, SIToFP, roundsOnce)},
		{TruncF, "TruncFUIToFPToUIToFP", recast(UIToFP, UIToFP, roundsOnce)},
		{IndexCast, "IndexCastOfIndexCast", indexRoundTrip},
		{IndexCast, "IndexCastOfExtSI", recast(ExtSI, IndexCast, nil)},
		{IndexCastUI, "IndexCastUIOfIndexCastUI", indexRoundTrip},
		{IndexCastUI, "IndexCastUIOfExtUI", recast(ExtUI, IndexCastUI, nil)},
		{Bitcast, "BitcastOfBitcast", recast(Bitcast, Bitcast, nil)},

		{CmpI, "CmpIExtSI", equalityOfExtensions(ExtSI)},
		{CmpI, "CmpIExtUI", equalityOfExtensions(ExtUI)},
		{CmpF, "CmpFIntToFPConst", compareConvertedInt},
		{Select, "RedundantSelectFalse", nestedSelect(2)},
		{Select, "RedundantSelectTrue", nestedSelect(1)},
		{Select, "SelectNotCond", selectOfNot},
		{Select, "SelectI1ToNot", selectToNot},
		{Select, "SelectToExtUI", selectToExtension},
	} {
		rewrite.Canonical(d, row.def, row.name, row.apply)
	}
}

// maxFusedLocs stops a long chain that collapses link by link from taking quadratic time.
const maxFusedLocs = 16

// fuseLocs gives what the rewriter builds the locations of the matched operations too.
func fuseLocs(r *rewrite.Rewriter, matched ...*ir.Op) {
	locs := append(make([]ir.Loc, 0, 3), r.Loc)
	for _, op := range matched {
		if len(op.Loc.Children()) < maxFusedLocs {
			locs = append(locs, op.Loc)
		}
	}
	r.Loc = ir.FusedLoc(nil, locs...)
}

// withFlags sets the overflow flags of the new operation that gives v, and returns v.
func withFlags(v *ir.Value, flags num.Flags) *ir.Value {
	if flags != 0 {
		v.Op().SetAttr(OverflowAttr, Overflow.Attr(int64(flags)))
	}
	return v
}

// twoConstants matches op(inner(x, near), far), where inner is operand innerAt of op, x is operand
// xAt of inner, and the other two are scalar constants. It returns a nil inner if that fails.
func twoConstants(op *ir.Op, innerAt int, def *ir.OpDef, xAt int) (inner *ir.Op, near, far num.Int) {
	inner = op.Operand(innerAt).DefinedBy(def)
	if inner != nil && inner != op {
		if b, ok := op.Operand(1 - innerAt).Constant().(*ir.IntAttr); ok && b.Value.Width() <= interp.MaxWidth {
			if a, ok := inner.Operand(1 - xAt).Constant().(*ir.IntAttr); ok {
				return inner, a.Value, b.Value
			}
		}
	}
	return nil, near, far
}

// combine applies a kernel to two constants, and returns the flags that this breaks.
func combine(kernel *num.IntBinary, a, b num.Int) (c num.Int, broken num.Flags) {
	c, signed := kernel.Overflows(a, b, true)
	if signed {
		broken |= num.NSW
	}
	if _, unsigned := kernel.Overflows(a, b, false); unsigned {
		broken |= num.NUW
	}
	return c, broken
}

// (x + a) - b => x + (a - b), and so for each way to add or subtract two constants; the arguments
// are as for twoConstants.
//
// The result keeps a promise of no overflow only if the new constant has its true value, or if the
// original could not have kept that promise for any x.
func joinOffsets(innerAt int, def *ir.OpDef, xAt int) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		inner, a, b := twoConstants(op, innerAt, def, xAt)
		if inner == nil {
			return false
		}
		flipped := innerAt == 1
		minusX, minusA := (xAt == 1) != flipped, (def == SubI && xAt == 0) != flipped
		minusB := op.Is(SubI) && !flipped
		kernel := num.Add
		if minusA != minusB {
			kernel = num.Sub
			if minusA {
				a, b = b, a
			}
		}
		c, broken := combine(kernel, a, b)
		if minusX == (kernel == num.Sub) {
			broken &^= num.NUW
		}
		fuseLocs(r, inner)
		with, x, y := AddI, inner.Operand(xAt), NewConstant(r.Builder, ir.NewInt(op.Type(), c))
		if minusX {
			with, x, y = SubI, y, x
		} else if minusA && minusB {
			with = SubI
		}
		r.Replace(op, withFlags(r.New(with, x, y), wrapFlags(op)&wrapFlags(inner)&^broken))
		return true
	}
}

// (x * a) * b => x * (a * b)
func joinFactors(op *ir.Op, r *rewrite.Rewriter) bool {
	inner, a, b := twoConstants(op, 0, MulI, 0)
	if inner == nil {
		return false
	}
	c, broken := combine(num.Mul, a, b)
	fuseLocs(r, inner)
	product := r.New(MulI, inner.Operand(0), NewConstant(r.Builder, ir.NewInt(op.Type(), c)))
	r.Replace(op, withFlags(product, wrapFlags(op)&wrapFlags(inner)&^(broken&num.NSW)))
	return true
}

// x + y * -1 => x - y, where the product is operand i
func addOfNegation(i int) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		product := op.Operand(i).DefinedBy(MulI)
		if product == nil || !IsInt(product.Operand(1).Constant(), num.Int.IsAllOnes) {
			return false
		}
		fuseLocs(r, product)
		r.Replace(op, r.New(SubI, op.Operand(1-i), product.Operand(0)))
		return true
	}
}

// (x - y) - x => 0 - y
func subOfOwnDifference(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(SubI)
	if inner == nil || inner.Operand(0) != op.Operand(1) || Zero(op.Type()) == nil {
		return false
	}
	fuseLocs(r, inner)
	negation := r.New(SubI, NewZero(r.Builder, op.Type()), inner.Operand(1))
	r.Replace(op, withFlags(negation, wrapFlags(op)&wrapFlags(inner)))
	return true
}

// An extended operation whose second result is unused is the plain one.
func onlyFirstResult(plain *ir.OpDef) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		if !op.Result(1).Unused() {
			return false
		}
		r.Replace(op, r.New(plain, op.Operand(0), op.Operand(1)), nil)
		return true
	}
}

// x * 1 => x, ext(x < 0); but in one bit, that constant is -1
func signedProductWithOne(op *ir.Op, r *rewrite.Rewriter) bool {
	x := op.Operand(0)
	if ElemWidth(x.Type()) == 1 || !IsInt(op.Operand(1).Constant(), num.Int.IsOne) {
		return false
	}
	extension := ExtSI
	if ir.IsIndex(ir.ElemOrSelf(x.Type())) {
		extension = IndexCast
	}
	negative := NewCmpI(r.Builder, num.SLT, x, NewZero(r.Builder, x.Type()))
	r.Replace(op, x, r.NewAs(extension, x.Type(), negative))
	return true
}

// -x * -y => x * y, and so for /
func cancelNegations(op *ir.Op, r *rewrite.Rewriter) bool {
	x, y := op.Operand(0).DefinedBy(NegF), op.Operand(1).DefinedBy(NegF)
	if x == nil || y == nil {
		return false
	}
	fuseLocs(r, x, y)
	r.Replace(op, withFastMathOf(op, r.New(op.Def, x.Operand(0), y.Operand(0))))
	return true
}

// withFastMathOf copies op's fast-math flags to the new operation that gives v, and returns v.
func withFastMathOf(op *ir.Op, v *ir.Value) *ir.Value {
	if flags := op.FindAttr(FastMathAttr); flags != nil {
		v.Op().SetAttr(FastMathAttr, flags)
	}
	return v
}
