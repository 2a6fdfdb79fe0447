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
		if t := op.Result(i).Type(); dense != ir.HasStaticShape(t) || !ir.IsIntOrIndexOrFloat(ir.ElemOrSelf(t)) {
			return nil
		}
	}
	site := Site{Op: op, IndexWidth: ir.IndexWidth}
	k, results := e.Kernel(site), op.NumResults()
	bits := make([]num.Int, len(operands)+results*count)
	in, outs := bits[:len(operands)], bits[len(operands):]
	for at := range count {
		out := outs[at*results:][:results]
		for i, a := range operands {
			in[i] = bitsAt(a, at)
		}
		if fault := k.Eval(in, out); fault.IsUndefined() || fault == num.ShiftTooWide || fault == num.OutOfRange {
			return nil
		}
		if e.Foldable != nil && !e.Foldable(site, in, out) {
			return nil
		}
	}
	attrs := make([]ir.Attr, results)
	for i := range attrs {
		if attrs[i] = constantOf(op.Result(i).Type(), outs, i, results); attrs[i] == nil {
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

// constantOf returns the constant of type t that has every stride'th of bits from first, or nil.
func constantOf(t ir.Type, bits []num.Int, first, stride int) ir.Attr {
	shaped, ok := t.(ir.Shaped)
	if !ok {
		return ir.Scalar(t, bits[first])
	}
	var data []byte
	for i := first; i < len(bits); i += stride {
		data = bits[i].AppendBytes(data)
	}
	dense, err := ir.Dense(shaped, string(data))
	if err != nil {
		return nil
	}
	return dense
}
