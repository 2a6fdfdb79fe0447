package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxFoldedSparse is the most bytes to which a fold expands a sparse constant.
const maxFoldedSparse = 1 << 20

// Constants evaluates the operation on scalar, dense or sparse constants. As in MLIR, a result
// that is poison only by a flag folds to its value without the flag, and any other fault does not fold.
func (e Elementwise) Constants(op *ir.Op, operands []ir.Attr) []ir.Attr {
	count, dense := 1, false
	for i, a := range operands {
		if sparse, ok := a.(*ir.SparseAttr); ok {
			if full := sparse.Dense(maxFoldedSparse); full != nil {
				operands = slices.Clone(operands)
				a, operands[i] = full, full
			}
		}
		switch a := a.(type) {
		case *ir.IntAttr, *ir.FloatAttr:
		case *ir.DenseAttr:
			dense = true
			if !a.IsSplat() {
				count = a.Len()
			}
		default:
			return nil
		}
	}
	for i := range op.NumResults() {
		if t := op.Result(i).Type(); dense != ir.HasStaticShape(t) || !dense && ir.ElemOrSelf(t) != t || !ir.IsIntOrIndexOrFloat(ir.ElemOrSelf(t)) {
			return nil
		}
	}
	site := Site{Op: op, IndexWidth: ir.IndexWidth}
	if hasIndex(op) {
		site.IndexWidth = layout.IndexWidth(op)
	}
	if site.IndexWidth < 1 || site.IndexWidth > ir.IndexWidth || tooWide(op, site.IndexWidth) {
		return nil
	}
	k, results := e.Kernel(site), op.NumResults()
	bits := make([]num.Int, len(operands)+results)
	in, out := bits[:len(operands)], bits[len(operands):]
	var data [][]byte // of each result, if they are dense
	if dense {
		data = make([][]byte, results)
	}
	for at := range count {
		for i, a := range operands {
			in[i] = bitsAt(a, at)
			if site.IndexWidth != ir.IndexWidth {
				in[i] = in[i].Resize(site.InWidth(i), true)
			}
		}
		clear(out)
		if fault := k.Eval(in, out); fault.IsUndefined() || fault == num.ShiftTooWide || fault == num.OutOfRange {
			return nil
		}
		if e.Foldable != nil && !e.Foldable(site, in, out) {
			return nil
		}
		for i := range out { // an attribute holds an index in 64 bits, whatever its width
			if site.IndexWidth != ir.IndexWidth {
				out[i] = out[i].Resize(widthOf(op.Result(i).Type(), ir.IndexWidth), true)
			}
		}
		for i := range data {
			data[i] = out[i].AppendBytes(data[i])
			if at == 0 {
				data[i] = slices.Grow(data[i], (count-1)*len(data[i]))
			}
		}
	}
	attrs := make([]ir.Attr, results)
	for i := range attrs {
		if t := op.Result(i).Type(); !dense {
			attrs[i] = ir.Scalar(t, out[i])
		} else if folded, err := ir.Dense(t.(ir.Shaped), string(data[i])); err == nil {
			attrs[i] = folded
		} else {
			return nil
		}
	}
	return attrs
}

func hasIndex(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if ir.IsIndex(ir.ElemOrSelf(op.Operand(i).Type())) {
			return true
		}
	}
	return op.NumResults() > 0 && ir.IsIndex(ir.ElemOrSelf(op.Result(0).Type()))
}

func bitsAt(a ir.Attr, at int) num.Int {
	switch a := a.(type) {
	case *ir.IntAttr:
		return a.Value
	case *ir.FloatAttr:
		return a.Value.Bits()
	}
	return a.(*ir.DenseAttr).PartAt(at, 0)
}
