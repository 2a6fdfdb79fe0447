package interp

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Folded is like Do for a pure operation on scalars and arrays, which is also folded by running it:
// when its operands are constants, it is small, and no result has poison or depends on the target.
type Folded func(x Step)

// The most elements that an operand or a result of a Folded may have to fold, and the most steps.
const (
	maxFoldedElements = 1 << 12
	maxFoldedSteps    = 1 << 18
)

func (f Folded) compile(c *compiler, op *ir.Op) { c.do(op, Do(f)) }

// Constants runs the operation on constant operands.
func (f Folded) Constants(op *ir.Op, operands []ir.Attr) []ir.Attr {
	types := slices.Concat(op.OperandTypes(), op.ResultTypes())
	if slices.ContainsFunc(types, isUnfoldable) {
		return nil
	}
	results := runOnConstants(op, operands, ir.IndexWidth)
	if results == nil {
		return nil
	}
	if slices.ContainsFunc(types, func(t ir.Type) bool { return ir.IsIndex(ir.ElemOrSelf(t)) }) && !agreesAt32Bits(op, operands, results) {
		return nil
	}
	attrs := make([]ir.Attr, len(results))
	for i, data := range results {
		t := op.Result(i).Type()
		if shaped, ok := t.(ir.Shaped); !ok {
			attrs[i] = ir.Scalar(t, data[0].Int(foldedWidth(t)))
		} else {
			attrs[i] = denseOf(shaped, data)
			if attrs[i] == nil {
				return nil
			}
		}
	}
	return attrs
}

func isUnfoldable(t ir.Type) bool {
	if !ir.IsIntOrIndexOrFloat(ir.ElemOrSelf(t)) || ir.IsMemRef(t) || ir.IsScalable(t) {
		return true
	}
	if !ir.Is[ir.Shaped](t) {
		return false
	}
	n, static := ir.NumElements(t)
	return !static || n > maxFoldedElements
}

// runOnConstants returns the elements of each result, or nil if the run fails or one is poison.
func runOnConstants(op *ir.Op, operands []ir.Attr, indexWidth int) (results [][]Value) {
	m := New(context.Background(), Options{IndexWidth: indexWidth, MaxSteps: maxFoldedSteps})
	err := m.Protect(func() {
		values := make([]Value, len(operands))
		for i, a := range operands {
			values[i] = m.FromAttr(a, op.Operand(i).Type())
		}
		for _, v := range m.Eval(op, values) {
			if array, ok := v.Ref.(*Array); ok && !v.Poison {
				results = append(results, array.Values())
			} else {
				results = append(results, []Value{v})
			}
		}
	})
	if err != nil || slices.ContainsFunc(slices.Concat(results...), func(v Value) bool { return v.Poison }) {
		return nil
	}
	return results
}

// agreesAt32Bits reports whether results, once each index is cut short, are those of a narrow target.
func agreesAt32Bits(op *ir.Op, operands []ir.Attr, results [][]Value) bool {
	narrow := runOnConstants(op, operands, 32)
	for i := range narrow {
		t := ir.ElemOrSelf(op.Result(i).Type())
		same := func(a, b Value) bool {
			if ir.IsIndex(t) {
				return uint32(a.Bits) == uint32(b.Bits)
			}
			return a.Int(foldedWidth(t)) == b.Int(foldedWidth(t))
		}
		if !slices.EqualFunc(narrow[i], results[i], same) {
			return false
		}
	}
	return narrow != nil
}

func foldedWidth(scalar ir.Type) int {
	if ir.IsIndex(scalar) {
		return ir.IndexWidth
	}
	return ir.BitWidth(scalar)
}

// denseOf returns the constant with these elements, or nil if the type cannot hold them.
func denseOf(t ir.Shaped, elems []Value) ir.Attr {
	var data []byte
	for _, v := range elems {
		data = v.Int(foldedWidth(t.Elem())).AppendBytes(data)
	}
	dense, err := ir.Dense(t, string(data))
	if err != nil {
		return nil
	}
	return dense
}
