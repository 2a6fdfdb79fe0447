package arith

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// bypass folds a cast of a cast in place, to a cast of what the inner one was given.
func bypass(op, inner *ir.Op) ir.Mixed {
	op.SetOperand(0, inner.Operand(0))
	return op.Result(0).Mixed()
}

// ext(ext(x)) => ext(x)
func foldExtension(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if inner := op.Operand(0).DefinedBy(op.Def); inner != nil {
		return bypass(op, inner)
	}
	return ir.Mixed{}
}

// trunc(ext(x)) => x or trunc(x), and trunc(trunc(x)) => trunc(x)
func foldTruncI(op *ir.Op, _ []ir.Attr) ir.Mixed {
	switch inner := op.Operand(0).Op(); {
	case inner.Is(ExtSI), inner.Is(ExtUI):
		return undoExtension(op, inner)
	case inner.Is(TruncI):
		// The outer promise says nothing of the bits that the inner cast dropped.
		op.SetAttr(OverflowAttr, Overflow.Attr(int64(wrapFlags(op)&wrapFlags(inner))))
		return bypass(op, inner)
	}
	return ir.Mixed{}
}

// undoExtension folds a truncation that takes away at least what an extension added.
func undoExtension(op, extension *ir.Op) ir.Mixed {
	from := extension.Operand(0).Type()
	if narrows(from, op.Type()) {
		return bypass(op, extension)
	}
	return operandIf(from == op.Type(), extension, 0)
}

// ext(trunc(x)) => x, if both may be contracted. Not through f8E8M0FNU, which is how a scale's
// exponent is taken, and no mere rounding.
func foldExtF(op *ir.Op, _ []ir.Attr) ir.Mixed {
	inner := op.Operand(0).DefinedBy(TruncF)
	if inner == nil || ir.FloatFormat(inner.Type()) == num.F8E8M0FNU {
		return ir.Mixed{}
	}
	return operandIf(inner.Operand(0).Type() == op.Type() && allows(op, Contract) && allows(inner, Contract), inner, 0)
}

// trunc(ext(x)) => x or trunc(x), if the extension is exact
func foldTruncF(op *ir.Op, _ []ir.Attr) ir.Mixed {
	inner := op.Operand(0).DefinedBy(ExtF)
	if inner == nil || !holdsAll(ir.FloatFormat(inner.Type()), ir.FloatFormat(inner.Operand(0).Type())) {
		return ir.Mixed{}
	}
	return undoExtension(op, inner)
}

// holdsAll reports whether every value of the narrow format is one of the wide format.
func holdsAll(wide, narrow num.Format) bool {
	return narrow.Precision() <= wide.Precision() &&
		narrow.MaxExponent() <= wide.MaxExponent() && narrow.MinExponent() >= wide.MinExponent() &&
		(wide.HasNegZero() || !narrow.HasNegZero()) && (wide.HasInf() || !narrow.HasInf())
}

// recast is the pattern outer(inner(x)) => with(x), where applies agrees. It may be nil.
func recast(inner, with *ir.OpDef, applies func(op, inner *ir.Op) bool) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		first := op.Operand(0).DefinedBy(inner)
		if first == nil || first == op || applies != nil && !applies(op, first) {
			return false
		}
		fuseLocs(r, first)
		r.Replace(op, r.NewAs(with, op.Type(), first.Operand(0)))
		return true
	}
}

func stillWidens(op, inner *ir.Op) bool { return widens(inner.Operand(0).Type(), op.Type()) }

// roundsOnce reports whether an integer's conversion to a float and a truncation after it give what
// a direct conversion would. Rounding twice does not, so the first step must be exact for every
// integer that does not overflow the second.
func roundsOnce(op, conversion *ir.Op) bool {
	between, to := ir.FloatFormat(conversion.Type()), ir.FloatFormat(op.Type())
	bits := ElemWidth(conversion.Operand(0).Type())
	if conversion.Is(SIToFP) {
		bits--
	}
	bits = min(bits, to.MaxExponent()+1)
	return op.FindAttr(RoundingAttr) == nil && bits <= between.Precision() && bits <= between.MaxExponent() &&
		between.HasSign() && (between.HasInf() || !to.HasInf())
}

// index_cast(index_cast(x)) => x, unless the type between them is too narrow to hold x
func indexRoundTrip(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(op.Def)
	if inner == nil || inner.Operand(0).Type() != op.Type() || widthAt(op, inner.Type()) < widthAt(op, op.Type()) {
		return false
	}
	r.Replace(op, inner.Operand(0))
	return true
}

// widthAt is ElemWidth, with an index as wide as the data layout at op says.
func widthAt(op *ir.Op, t ir.Type) int {
	if ir.IsIndex(ir.ElemOrSelf(t)) {
		return layout.IndexWidth(op)
	}
	return ElemWidth(t)
}

// trunc(x >>s c) => trunc(x >>u c), if the truncation drops just the bits that were shifted in
func truncOfSignedShift(op *ir.Op, r *rewrite.Rewriter) bool {
	shift := op.Operand(0).DefinedBy(ShRSI)
	if shift == nil {
		return false
	}
	amount := shift.Operand(1).Constant()
	if n, ok := SplatInt(amount); !ok || n != num.NewInt(n.Width(), int64(n.Width()-ElemWidth(op.Type()))) {
		return false
	}
	fuseLocs(r, shift)
	logical := r.New(ShRUI, shift.Operand(0), NewConstant(r.Builder, amount.(ir.TypedAttr)))
	logical.Op().SetAttr(ExactAttr, shift.Attr(ExactAttr))
	// The dropped bits are now zeros, rather than copies of the sign.
	r.Replace(op, withFlags(r.NewAs(TruncI, op.Type(), logical), wrapFlags(op)&^num.NSW))
	return true
}

// extendedOperands returns the extensions of one type that give both of op's operands, or nils.
func extendedOperands(op *ir.Op, extension *ir.OpDef) (x, y *ir.Op) {
	x, y = op.Operand(0).DefinedBy(extension), op.Operand(1).DefinedBy(extension)
	if x == nil || y == nil || x.Operand(0).Type() != y.Operand(0).Type() {
		return nil, nil
	}
	return x, y
}

// ext(x) & ext(y) => ext(x & y), and so for | and ^
func bitwiseOfExtensions(extension *ir.OpDef) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		x, y := extendedOperands(op, extension)
		if x == nil {
			return false
		}
		fuseLocs(r, x, y)
		r.Replace(op, r.NewAs(extension, op.Type(), r.New(op.Def, x.Operand(0), y.Operand(0))))
		return true
	}
}
