package shaped

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// CastSource returns the operand of the memref.cast or tensor.cast that defines v, or nil.
func CastSource(v *ir.Value) *ir.Value {
	if op := v.Op(); op != nil && (op.Name() == "memref.cast" || op.Name() == "tensor.cast") {
		return op.Operand(0)
	}
	return nil
}

// HasStaticNumbersOf reports whether a has every static number that b has. They have one length.
func HasStaticNumbersOf(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(x, y int64) bool { return x != ir.Dynamic || y == ir.Dynamic })
}

// WeakeningCastSource is like CastSource for a cast between ranked types that only forgets static
// sizes, strides or offsets. Its users may as well use its operand.
func WeakeningCastSource(v *ir.Value) *ir.Value {
	if source := CastSource(v); source != nil && Refines(source.Type(), v.Type()) {
		return source
	}
	return nil
}

// Refines reports whether two ranked tensor or memref types can be cast to each other, and the first
// has all the static numbers of the second.
func Refines(exact, loose ir.Type) bool {
	if ir.Rank(exact) < 0 || ir.Rank(loose) < 0 || ir.ElemOrSelf(exact) != ir.ElemOrSelf(loose) ||
		!HasStaticNumbersOf(ir.ShapeOf(exact), ir.ShapeOf(loose)) {
		return false
	}
	switch exact := exact.(type) {
	case *ir.TensorType:
		loose, ok := loose.(*ir.TensorType)
		return ok && exact.Encoding == loose.Encoding
	case *ir.MemRefType:
		if loose, ok := loose.(*ir.MemRefType); ok {
			a, aOffset, aOk := exact.Strides()
			b, bOffset, bOk := loose.Strides()
			return aOk && bOk && HasStaticNumbersOf(append(a, aOffset), append(b, bOffset))
		}
	}
	return false
}

// FoldMemRefCasts makes op use the ranked source of each memref.cast among its operands, and reports
// whether there was one. It leaves alone an operand that holds keep, such as the value to store.
func FoldMemRefCasts(op *ir.Op, keep *ir.Value) bool {
	return bypassCasts(op, func(v *ir.Value) *ir.Value {
		if !ir.IsMemRef(v.Type()) || v == keep {
			return nil
		}
		if source := CastSource(v); source != nil && ir.Rank(source.Type()) >= 0 {
			return source
		}
		return nil
	})
}

// FoldTensorCasts makes op use the source of each weakening tensor.cast among its operands, and
// reports whether there was one.
func FoldTensorCasts(op *ir.Op) bool {
	return bypassCasts(op, func(v *ir.Value) *ir.Value {
		if !ir.IsTensor(v.Type()) {
			return nil
		}
		return WeakeningCastSource(v)
	})
}

func bypassCasts(op *ir.Op, sourceOf func(*ir.Value) *ir.Value) (changed bool) {
	for i := range op.NumOperands() {
		if source := sourceOf(op.Operand(i)); source != nil {
			op.SetOperand(i, source)
			changed = true
		}
	}
	return changed
}

// InPlace returns what a Fold hook returns after it has, or has not, changed op in place.
func InPlace(op *ir.Op, changed bool) ir.Mixed {
	if changed {
		return op.Result(0).Mixed()
	}
	return ir.Mixed{}
}
