package migraphx

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// ShapedType is !migraphx.shaped<5x2xf32, 2x1>: a shape, an element type, and for each dimension
// the distance in memory between neighbours, in elements. A stride of 0 broadcasts.
type ShapedType struct {
	ir.TypeBase
	shape, strides []int64
	elem           ir.Type
}

var shapedTypes ir.Interner[ShapedType]

// Shaped returns a shaped type. It is the only constructor, so no invalid type can exist.
func Shaped(shape, strides []int64, elem ir.Type) (*ShapedType, error) {
	negative := func(n int64) bool { return n < 0 && n != ir.Dynamic }
	switch {
	case len(shape) != len(strides):
		return nil, fmt.Errorf("migraphx.shaped type has %d elements in its shape but %d strides defined", len(shape), len(strides))
	case slices.ContainsFunc(shape, negative) || slices.ContainsFunc(strides, negative):
		return nil, errors.New("migraphx.shaped type cannot have a negative length or stride")
	case !ir.IsTensorElement(elem) || ir.Is[ir.Shaped](elem):
		return nil, fmt.Errorf("migraphx.shaped type cannot have elements of type '%v'", elem)
	}
	return shapedTypes.Get(new(ir.Key).Ints(shape).Ints(strides).Type(elem), func() *ShapedType {
		return &ShapedType{shape: slices.Clone(shape), strides: slices.Clone(strides), elem: elem}
	}), nil
}

// Elem returns the element type.
func (t *ShapedType) Elem() ir.Type { return t.elem }

// Ranked returns true.
func (*ShapedType) Ranked() bool { return true }

// Shape returns the logical lengths.
func (t *ShapedType) Shape() []int64 { return slices.Clone(t.shape) }

// Strides returns the strides.
func (t *ShapedType) Strides() []int64 { return slices.Clone(t.strides) }

// Logical returns the tensor of the same shape. Its integers are signless.
func (t *ShapedType) Logical() *ir.TensorType { return tensorOf(t.shape, t.elem) }

func tensorOf(shape []int64, elem ir.Type) *ir.TensorType {
	return ir.Must(ir.Tensor(shape, signless(elem), nil))
}

func signless(t ir.Type) ir.Type {
	if ir.IsInt(t) {
		return ir.Int(ir.BitWidth(t))
	}
	return t
}

// TypeOf returns the type of a value, or nil if it is not a shaped one.
func TypeOf(v *ir.Value) *ShapedType {
	t, _ := v.Type().(*ShapedType)
	return t
}

// WithElem implements ir.Shaped.
func (t *ShapedType) WithElem(elem ir.Type) (ir.Shaped, error) { return like(t.shape, t.strides, elem) }

// WithShape implements ir.Shaped. The strides stay, so the rank must too.
func (t *ShapedType) WithShape(shape []int64) (ir.Shaped, error) {
	return like(shape, t.strides, t.elem)
}

func like(shape, strides []int64, elem ir.Type) (ir.Shaped, error) {
	t, err := Shaped(shape, strides, elem)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Print implements ir.Type.
func (t *ShapedType) Print(w *ir.Writer) { t.PrintStripped(w.Str("!migraphx.shaped")) }

// PrintStripped implements ir.Stripped.
func (t *ShapedType) PrintStripped(w *ir.Writer) {
	w.Byte('<').ShapeOf(t.shape, t.elem)
	if len(t.strides) > 0 {
		w.Str(", ").Shape(t.strides)
	}
	w.Byte('>')
}

func parseShaped(p *syntax.Parser) ir.Type {
	start := p.Pos()
	p.Expect("<")
	var shape, strides []int64
	var elem ir.Type
	if !p.Try(func() { shape, elem = p.Dimensions(true), p.Type() }) {
		p.Fail(start, "expected shaped dimension list with type")
	}
	if (len(shape) > 0 || p.At(",")) && !p.Try(func() { p.Expect(","); strides = p.Shape(true) }) {
		p.Fail(start, "expected `,` and a `x`-separated list in non-scalar migraphx.shaped type")
	}
	p.Expect(">")
	t, err := Shaped(shape, strides, elem)
	p.Check(start, err)
	return t
}
