package migraphx

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Memory returns the flat tensor that a value lies in: as far as any dimension steps, with the
// padding after its last element.
func (t *ShapedType) Memory() (*ir.TensorType, error) {
	if slices.Contains(t.shape, ir.Dynamic) || slices.Contains(t.strides, ir.Dynamic) {
		return nil, fmt.Errorf("'%v' has a dynamic length or stride, so its size in memory is not known", t)
	}
	if slices.Contains(t.shape, 0) {
		return tensorOf([]int64{0}, t.elem), nil
	}
	span, reach := int64(1), int64(0)
	for i, stride := range t.strides {
		n, ok := ir.ShapeProduct([]int64{t.shape[i], stride})
		span += n - stride
		if !ok || n > maxElements || span > maxElements {
			return nil, fmt.Errorf("'%v' takes more than %d elements of memory", t, int64(maxElements))
		}
		reach = max(reach, n)
	}
	return tensorOf([]int64{max(span, reach)}, t.elem), nil
}

// isStandard reports whether the elements lie in row-major order, with no gaps.
func (t *ShapedType) isStandard() bool {
	for i, stride := range ir.RowMajorStrides(t.shape) {
		if t.shape[i] != 1 && t.strides[i] != stride {
			return false
		}
	}
	return true
}

func (t *ShapedType) liesIn(other ir.Type) bool {
	memory, err := t.Memory()
	return err == nil && other == ir.Type(memory)
}

// Lower implements interp.Lowered: it reads the logical elements from a value's memory.
func (t *ShapedType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	if !t.liesIn(from) {
		return v, false
	}
	return m.Strided(v.Ref.(*interp.Array), t.shape, 0, t.strides).Value(), true
}

// Raise implements interp.Lowered: it writes the logical elements to memory, whose padding is poison.
func (t *ShapedType) Raise(m *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	if !t.liesIn(to) {
		return v, false
	}
	result := m.NewArray(t.Elem(), ir.ShapeOf(to))
	m.SetStrided(result, 0, t.strides, v.Ref.(*interp.Array))
	return interp.Value{Ref: result}, true
}

// Constrain implements interp.Constrained: elements that share their memory are equal.
func (t *ShapedType) Constrain(m *interp.Machine, a *interp.Array) *interp.Array {
	memory, err := t.Memory()
	if err != nil {
		return a
	}
	return m.Convert(m.Convert(interp.Value{Ref: a}, t, memory), memory, t).Ref.(*interp.Array)
}
