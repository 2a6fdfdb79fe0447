package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxFoldedSparse is the most bytes to which a fold expands a sparse constant.
const maxFoldedSparse = 1 << 20

// Constants evaluates the operation on scalar, dense or sparse constants. As in MLIR, a result
// that is poison only by a flag folds to its value without the flag, and any other fault does not fold.
func (e Elementwise) Constants(op *ir.Op, operands []ir.Attr) []ir.Attr {
	if tooWide(op, ir.IndexWidth) {
		return nil
	}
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
			if dense = true; !a.IsSplat() {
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
		}
		clear(out)
		if fault := k.Eval(in, out); fault.IsUndefined() || fault == num.ShiftTooWide || fault == num.OutOfRange {
			return nil
		}
		if e.Foldable != nil && !e.Foldable(site, in, out) {
			return nil
		}
		for i := range data {
			if data[i] = out[i].AppendBytes(data[i]); at == 0 {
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

func bitsAt(a ir.Attr, at int) num.Int {
	switch a := a.(type) {
	case *ir.IntAttr:
		return a.Value
	case *ir.FloatAttr:
		return a.Value.Bits()
	}
	return a.(*ir.DenseAttr).PartAt(at, 0)
}
