package ir

import (
	"errors"
	"slices"
)

// MemRefElement is implemented by a dialect's type that a memref may hold.
type MemRefElement interface{ MemRefElement() }

// A Layout maps a memref's indices to its memory: an affine map, a *StridedLayout
// or a dialect's attribute.
type Layout interface {
	Attr
	// VerifyLayout says why the layout does not suit a shape.
	VerifyLayout(shape []int64) error
	// Strides returns the strides and offset, if the layout has that form.
	Strides(shape []int64) (strides []int64, offset int64, ok bool)
}

// A MemRefType is a ranked memref: memref<2x?xf32, layout, space>.
type MemRefType struct {
	TypeBase
	ranked
	Layout Layout // nil for the identity map
	Space  Attr   // nil for the default
}

var memRefTypes Interner[MemRefType]

// IsMemRef reports whether t is a ranked or unranked memref type.
func IsMemRef(t Type) bool { return Is[*MemRefType](t) || Is[*UnrankedMemRefType](t) }

// IsMemRefElement reports whether a memref may hold t.
func IsMemRefElement(t Type) bool {
	return IsIntOrIndexOrFloat(t) || IsVector(t) || IsMemRef(t) || Is[*ComplexType](t) || Is[MemRefElement](t)
}

var errMemRefElement = errors.New("invalid memref element type")

// memorySpace verifies a memory space, and returns nil for the default one.
// Any dialect's attribute will do, even an unregistered one's such as #gpu.address_space.
func memorySpace(space Attr) (Attr, error) {
	switch a := space.(type) {
	case *IntAttr:
		if a.Value.IsZero() {
			return nil, nil
		}
	case *FloatAttr, *TypeAttr, *UnitAttr, *ArrayAttr, *SymbolRefAttr, *DenseArrayAttr, *DenseAttr, *SparseAttr,
		*ResourceAttr, *DistinctAttr, *LocAttr, *StridedLayout, affineAttr:
		return nil, errors.New("unsupported memory space Attribute")
	}
	return space, nil
}

// MemRef returns a ranked memref type. layout and space may be nil.
func MemRef(shape []int64, elem Type, layout Layout, space Attr) (*MemRefType, error) {
	if !IsMemRefElement(elem) {
		return nil, errMemRefElement
	}
	if HasNegativeSize(shape) {
		return nil, errors.New("invalid memref size")
	}
	if layout != nil {
		if err := layout.VerifyLayout(slices.Clone(shape)); err != nil {
			return nil, err
		}
		if m, ok := layout.(interface{ IsIdentity() bool }); ok && m.IsIdentity() {
			layout = nil
		}
	}
	space, err := memorySpace(space)
	if err != nil {
		return nil, err
	}
	var k Key
	return memRefTypes.Get(k.Ints(shape).Type(elem).Attr(layout).Attr(space), func() *MemRefType {
		return &MemRefType{ranked: ranked{frozen(shape), elem}, Layout: layout, Space: space}
	}), nil
}

// WithElem implements Shaped.
func (t *MemRefType) WithElem(elem Type) (Shaped, error) {
	return asShaped(MemRef(t.shape, elem, t.Layout, t.Space))
}

// WithShape implements Shaped.
func (t *MemRefType) WithShape(shape []int64) (Shaped, error) {
	return asShaped(MemRef(shape, t.elem, t.Layout, t.Space))
}

// Strides returns the strides and the offset, any of which may be Dynamic, and
// reports whether the layout has that form. The caller owns the slice.
func (t *MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	if t.Layout == nil {
		return RowMajorStrides(t.shape), 0, true
	}
	return t.Layout.Strides(t.shape)
}

// RowMajorStrides returns the strides of the identity layout. As in MLIR, those
// outside a dimension that is dynamic or empty are Dynamic.
func RowMajorStrides(shape []int64) []int64 {
	strides := make([]int64, len(shape))
	stride := int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = stride
		var ok bool
		if stride, ok = ShapeProduct([]int64{stride, size}); !ok || size == 0 {
			stride = Dynamic
		}
	}
	return strides
}

// Print implements Type.
func (t *MemRefType) Print(w *Writer) {
	w.Str("memref<").ShapeOf(t.shape, t.elem)
	if t.Layout != nil {
		w.Str(", ").Attr(t.Layout)
	}
	w.endMemRef(t.Space)
}

func (w *Writer) endMemRef(space Attr) {
	if space != nil {
		w.Str(", ").attrMayElideType(space)
	}
	w.Byte('>')
}

// An UnrankedMemRefType is memref<*xf32, space>.
type UnrankedMemRefType struct {
	TypeBase
	unranked
	Space Attr // nil for the default
}

var unrankedMemRefTypes Interner[UnrankedMemRefType]

// UnrankedMemRef returns memref<*xelem, space>. space may be nil.
func UnrankedMemRef(elem Type, space Attr) (*UnrankedMemRefType, error) {
	if !IsMemRefElement(elem) {
		return nil, errMemRefElement
	}
	space, err := memorySpace(space)
	if err != nil {
		return nil, err
	}
	var k Key
	return unrankedMemRefTypes.Get(k.Type(elem).Attr(space), func() *UnrankedMemRefType {
		return &UnrankedMemRefType{unranked: unranked{elem}, Space: space}
	}), nil
}

// WithElem implements Shaped.
func (t *UnrankedMemRefType) WithElem(elem Type) (Shaped, error) {
	return asShaped(UnrankedMemRef(elem, t.Space))
}

// WithShape implements Shaped.
func (t *UnrankedMemRefType) WithShape(shape []int64) (Shaped, error) {
	return asShaped(MemRef(shape, t.elem, nil, t.Space))
}

// Print implements Type.
func (t *UnrankedMemRefType) Print(w *Writer) { w.Str("memref<*x").Type(t.elem).endMemRef(t.Space) }

// MemorySpace returns the space of a ranked or unranked memref type, or nil.
func MemorySpace(t Type) Attr {
	switch t := t.(type) {
	case *MemRefType:
		return t.Space
	case *UnrankedMemRefType:
		return t.Space
	}
	return nil
}

// A StridedLayout is strided<[steps], offset: n>.
type StridedLayout struct {
	AttrBase
	Steps  List[int64] // the strides
	Offset int64
}

var stridedLayouts Interner[StridedLayout]

// Strided returns a strided layout. Any of the numbers may be Dynamic.
func Strided(strides []int64, offset int64) *StridedLayout {
	var k Key
	return stridedLayouts.Get(k.Ints(strides).Int(offset), func() *StridedLayout {
		return &StridedLayout{Steps: ListOf(strides), Offset: offset}
	})
}

// VerifyLayout implements Layout.
func (a *StridedLayout) VerifyLayout(shape []int64) error {
	if len(shape) != len(a.Steps.elems) {
		return errors.New("expected the number of strides to match the rank")
	}
	return nil
}

// Strides implements Layout.
func (a *StridedLayout) Strides([]int64) (strides []int64, offset int64, ok bool) {
	return slices.Clone(a.Steps.elems), a.Offset, true
}

// Print implements Attr.
func (a *StridedLayout) Print(w *Writer) {
	w.Str("strided<[").Ints(a.Steps.elems).Byte(']')
	if a.Offset != 0 {
		w.Str(", offset: ").Dim(a.Offset)
	}
	w.Byte('>')
}
