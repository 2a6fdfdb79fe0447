package expandvector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// expandPrint replaces a print of a vector by loops that print its elements and the punctuation.
func expandPrint(op *ir.Op, r *rewrite.Rewriter) {
	if op.NumOperands() == 0 || !ir.IsVector(op.Operand(0).Type()) {
		return
	}
	b, source := r.Builder, op.Operand(0)
	dims, elem := vector.DimsOf(source.Type()), ir.ElemOrSelf(source.Type())
	leading := max(len(dims)-1, 0)
	if !ir.IsIntOrIndexOrFloat(elem) || slices.ContainsFunc(dims[:leading], func(d vector.Dim) bool { return d.Scalable }) {
		return
	}
	source = wholeBytes(b, source)
	if len(dims) == 0 {
		dims = []vector.Dim{{Size: 1}}
		source = b.NewAs(vector.ShapeCast, vector.TypeOf(dims, ir.ElemOrSelf(source.Type())), source)
	}
	rowAt := partReader(b, source, leading, true)
	var list func(outer []ir.Mixed)
	list = func(outer []ir.Mixed) {
		var row *ir.Value
		if len(outer) == leading {
			row = rowAt(outer)
		}
		vector.NewPunctuation(b, nil, "open")
		loopOver(b, dims[len(outer):][:1], nil, func(position []ir.Mixed, _ []*ir.Value) []*ir.Value {
			onlyIf(b, arith.NewCmpI(b, num.NE, position[0].Value, arith.NewIndex(b, 0)), nil, func() []*ir.Value {
				vector.NewPunctuation(b, nil, "comma")
				return nil
			})
			if row != nil {
				vector.NewPunctuation(b, vector.NewExtract(b, row, position...), "no_punctuation")
			} else {
				list(slices.Concat(outer, position))
			}
			return nil
		})
		vector.NewPunctuation(b, nil, "close")
	}
	list(nil)
	vector.NewPunctuation(b, nil, vector.PunctuationOf(op))
	r.Erase(op)
}

// wholeBytes extends a vector of integers of an odd width, which LLVM's back ends do not index
// reliably, to one that prints the same.
func wholeBytes(b *ir.Builder, v *ir.Value) *ir.Value {
	elem, ok := ir.ElemOrSelf(v.Type()).(*ir.IntegerType)
	if !ok || elem.Width == 0 {
		return v
	}
	width := 8
	for width < elem.Width {
		width *= 2
	}
	if width == elem.Width || width > 64 {
		return v
	}
	if elem.Width > 1 && !ir.IsUnsignedInt(elem) {
		return b.NewAs(arith.ExtSI, ir.WithElemOrSelf(v.Type(), ir.Int(width)), signless(b, v))
	}
	// The top bit is now clear, so it does not matter that the new type prints as signed.
	return b.NewAs(arith.ExtUI, ir.WithElemOrSelf(v.Type(), ir.Int(width)), signless(b, v))
}
