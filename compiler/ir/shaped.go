package ir

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/num"
)

// Shaped is a vector, tensor or memref type, or a dialect's type that is like one.
type Shaped interface {
	Type
	Elem() Type
	Ranked() bool
	// Shape returns the sizes, which may be Dynamic, in a new slice. It is nil if unranked.
	Shape() []int64
	// WithElem returns the same type with another element type.
	WithElem(elem Type) (Shaped, error)
	// WithShape returns the same kind of type, ranked, with another shape.
	WithShape(shape []int64) (Shaped, error)
}

// VectorElement is implemented by a dialect's type that a vector may hold.
type VectorElement interface{ VectorElement() }

// TensorEncoding is implemented by an encoding that suits only some tensors.
type TensorEncoding interface {
	VerifyEncoding(shape []int64, elem Type) error
}

// ranked and unranked hold what the builtin shaped types share.
type ranked struct {
	shape []int64
	elem  Type
}

type unranked struct{ elem Type }

// Elem returns the element type.
func (t *ranked) Elem() Type { return t.elem }

// Ranked returns true.
func (*ranked) Ranked() bool { return true }

// Shape returns the sizes, in a new slice.
func (t *ranked) Shape() []int64 { return slices.Clone(t.shape) }

// Size returns the size of one dimension.
func (t *ranked) Size(dim int) int64 { return t.shape[dim] }

// Rank returns the number of dimensions.
func (t *ranked) Rank() int { return len(t.shape) }

// Elem returns the element type.
func (t *unranked) Elem() Type { return t.elem }

// Ranked returns false.
func (*unranked) Ranked() bool { return false }

// Shape returns nil.
func (*unranked) Shape() []int64 { return nil }

// asShaped keeps a failed constructor's nil pointer out of the interface.
func asShaped[T Shaped](t T, err error) (Shaped, error) {
	if err != nil {
		return nil, err
	}
	return t, nil
}

// HasNegativeSize reports whether a size is below zero without being Dynamic.
func HasNegativeSize(shape []int64) bool {
	return slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != Dynamic })
}

// A VectorType is vector<2x[4]xf32>.
type VectorType struct {
	TypeBase
	ranked
	Scalable List[bool] // one for each dimension, or empty if none is scalable
}

var vectorTypes Interner[VectorType]

// Vector returns a vector type. scalable is empty or has a flag for each dimension.
func Vector(shape []int64, elem Type, scalable ...bool) (*VectorType, error) {
	switch {
	case !IsIntOrIndexOrFloat(elem) && !Is[VectorElement](elem):
		return nil, errors.New("failed to verify 'elementType': VectorElementTypeInterface instance")
	case len(shape) > 0 && slices.Min(shape) <= 0:
		return nil, fmt.Errorf("vector types must have positive constant sizes but got %s", new(Writer).Ints(shape))
	case len(scalable) > 0 && len(scalable) != len(shape):
		return nil, fmt.Errorf("number of dims must match, got %d and %d", len(scalable), len(shape))
	}
	if !slices.Contains(scalable, true) {
		scalable = nil
	}
	var k Key
	k.Ints(shape).Type(elem)
	for _, s := range scalable {
		k.Bool(s)
	}
	return vectorTypes.Get(&k, func() *VectorType {
		return &VectorType{ranked: ranked{frozen(shape), elem}, Scalable: ListOf(scalable)}
	}), nil
}

// IsScalable reports whether any dimension is scalable.
func (t *VectorType) IsScalable() bool { return t.Scalable.Len() > 0 }

// WithElem implements Shaped.
func (t *VectorType) WithElem(elem Type) (Shaped, error) {
	return asShaped(Vector(t.shape, elem, t.Scalable.elems...))
}

// WithShape implements Shaped.
func (t *VectorType) WithShape(shape []int64) (Shaped, error) {
	return asShaped(Vector(shape, t.elem, t.Scalable.elems...))
}

// Print implements Type.
func (t *VectorType) Print(w *Writer) {
	w.Str("vector<")
	for i, size := range t.shape {
		if t.IsScalable() && t.Scalable.elems[i] {
			w.Byte('[').Int(size).Str("]x")
		} else {
			w.Int(size).Byte('x')
		}
	}
	w.Type(t.elem).Byte('>')
}

// A TensorType is a ranked tensor: tensor<2x?xf32, encoding>.
type TensorType struct {
	TypeBase
	ranked
	Encoding Attr // or nil
}

var tensorTypes Interner[TensorType]

// IsTensorElement reports whether a tensor may hold t. Any dialect's type will do.
func IsTensorElement(t Type) bool {
	switch t.(type) {
	case nil, *NoneType, *FunctionType, *TupleType:
		return false
	}
	return !IsTensor(t) && !IsMemRef(t)
}

func verifyTensorElement(t Type) error {
	if !IsTensorElement(t) {
		return fmt.Errorf("invalid tensor element type: '%s'", t)
	}
	return nil
}

// Tensor returns a ranked tensor type. encoding may be nil.
func Tensor(shape []int64, elem Type, encoding Attr) (*TensorType, error) {
	if HasNegativeSize(shape) {
		return nil, errors.New("invalid tensor dimension size")
	}
	if e, ok := encoding.(TensorEncoding); ok {
		if err := e.VerifyEncoding(slices.Clone(shape), elem); err != nil {
			return nil, err
		}
	}
	if err := verifyTensorElement(elem); err != nil {
		return nil, err
	}
	var k Key
	return tensorTypes.Get(k.Ints(shape).Type(elem).Attr(encoding), func() *TensorType {
		return &TensorType{ranked: ranked{frozen(shape), elem}, Encoding: encoding}
	}), nil
}

// WithElem implements Shaped.
func (t *TensorType) WithElem(elem Type) (Shaped, error) {
	return asShaped(Tensor(t.shape, elem, t.Encoding))
}

// WithShape implements Shaped.
func (t *TensorType) WithShape(shape []int64) (Shaped, error) {
	return asShaped(Tensor(shape, t.elem, t.Encoding))
}

// Print implements Type.
func (t *TensorType) Print(w *Writer) {
	w.Str("tensor<").ShapeOf(t.shape, t.elem)
	if t.Encoding != nil {
		w.Str(", ").Attr(t.Encoding)
	}
	w.Byte('>')
}

// An UnrankedTensorType is tensor<*xf32>.
type UnrankedTensorType struct {
	TypeBase
	unranked
}

var unrankedTensorTypes Interner[UnrankedTensorType]

// UnrankedTensor returns tensor<*xelem>.
func UnrankedTensor(elem Type) (*UnrankedTensorType, error) {
	if err := verifyTensorElement(elem); err != nil {
		return nil, err
	}
	var k Key
	return unrankedTensorTypes.Get(k.Type(elem), func() *UnrankedTensorType {
		return &UnrankedTensorType{unranked: unranked{elem}}
	}), nil
}

// WithElem implements Shaped.
func (*UnrankedTensorType) WithElem(elem Type) (Shaped, error) { return asShaped(UnrankedTensor(elem)) }

// WithShape implements Shaped.
func (t *UnrankedTensorType) WithShape(shape []int64) (Shaped, error) {
	return asShaped(Tensor(shape, t.elem, nil))
}

// Print implements Type.
func (t *UnrankedTensorType) Print(w *Writer) { w.Str("tensor<*x").Type(t.elem).Byte('>') }

// IsVector reports whether t is a vector type.
func IsVector(t Type) bool { return Is[*VectorType](t) }

// IsScalable reports whether t is a vector with a scalable dimension.
func IsScalable(t Type) bool {
	v, ok := t.(*VectorType)
	return ok && v.IsScalable()
}

// IsTensor reports whether t is a ranked or unranked tensor type.
func IsTensor(t Type) bool { return Is[*TensorType](t) || Is[*UnrankedTensorType](t) }

// ElemOrSelf returns the element type of a shaped type, and any other type itself.
func ElemOrSelf(t Type) Type {
	if s, ok := t.(Shaped); ok {
		return s.Elem()
	}
	return t
}

// FloatFormat returns the format of a float type, or of a shaped type's float elements.
func FloatFormat(t Type) num.Format { return ElemOrSelf(t).(*FloatType).Format }

// WithElemOrSelf returns t with ElemOrSelf(t) replaced by elem, which t must be able to hold.
func WithElemOrSelf(t, elem Type) Type {
	if s, ok := t.(Shaped); ok {
		return Must(s.WithElem(elem))
	}
	return elem
}

// ShapeOf returns the shape of a ranked type in a new slice, and nil for any other type.
func ShapeOf(t Type) []int64 { return slices.Clone(sharedShape(t)) }

// SizesOf is ShapeOf as a list that cannot be changed, and so is not copied.
func SizesOf(t Type) List[int64] { return List[int64]{sharedShape(t)} }

// sharedShape is ShapeOf without the copy.
func sharedShape(t Type) []int64 {
	switch t := t.(type) {
	case *TensorType:
		return t.shape
	case *MemRefType:
		return t.shape
	case *VectorType:
		return t.shape
	case Shaped:
		return t.Shape()
	}
	return nil
}

// Rank returns the rank of a ranked type, and -1 for any other.
func Rank(t Type) int {
	if s, ok := t.(Shaped); ok && s.Ranked() {
		return len(sharedShape(s))
	}
	return -1
}

// HasStaticShape reports whether t is ranked and has no dynamic size.
func HasStaticShape(t Type) bool {
	s, ok := t.(Shaped)
	return ok && s.Ranked() && !slices.Contains(sharedShape(s), Dynamic)
}

// NumDynamic counts the Dynamic entries of a list.
func NumDynamic(list []int64) int {
	n := 0
	for _, v := range list {
		if v == Dynamic {
			n++
		}
	}
	return n
}

// NumElements returns how many elements t has. It reports false unless the shape
// is static and the count fits an int64.
func NumElements(t Type) (int64, bool) {
	if Rank(t) < 0 {
		return 0, false
	}
	return ShapeProduct(sharedShape(t))
}

// ShapeProduct multiplies sizes. It reports false if one is Dynamic or on overflow.
func ShapeProduct(shape []int64) (int64, bool) {
	if slices.Contains(shape, Dynamic) {
		return 0, false
	}
	if slices.Contains(shape, 0) {
		return 0, true
	}
	n := uint64(1)
	for _, size := range shape {
		var high uint64
		if high, n = bits.Mul64(n, uint64(size)); high != 0 || n > math.MaxInt64 {
			return 0, false
		}
	}
	return int64(n), true
}

// CompatibleDims reports whether two shapes have one rank, and agree wherever
// both are static.
func CompatibleDims(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(x, y int64) bool { return x == y || x == Dynamic || y == Dynamic })
}

// CompatibleShapes reports whether two types could have the same shape at run
// time: neither is shaped, or one is unranked, or they have CompatibleDims.
func CompatibleShapes(a, b Type) bool {
	x, xShaped := a.(Shaped)
	y, yShaped := b.(Shaped)
	if !xShaped || !yShaped {
		return xShaped == yShaped
	}
	return !x.Ranked() || !y.Ranked() || CompatibleDims(sharedShape(x), sharedShape(y))
}
