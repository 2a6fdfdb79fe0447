package spirv

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// ownType is embedded in each of the dialect's types.
type ownType struct{ ir.TypeBase }

func (*ownType) isSPIRV() {}

// IsType reports whether t is one of the dialect's types, or a scalar or vector that SPIR-V has.
func IsType(t ir.Type) bool {
	return ir.Is[interface{ isSPIRV() }](t) || IsScalar(t) || IsVector(t)
}

// IsVector reports whether t is a vector that SPIR-V has.
func IsVector(t ir.Type) bool { return vectorOf(t, IsScalar) }

// checkElem returns why t cannot be part of another type.
func checkElem(t ir.Type) error {
	switch t := t.(type) {
	case interface{ isSPIRV() }, *ir.FloatType:
	case *ir.IntegerType:
		if !IsScalar(t) {
			return fmt.Errorf("only 1/8/16/32/64-bit integer type allowed but found '%v'", t)
		}
	case *ir.VectorType:
		if t.Rank() != 1 {
			return fmt.Errorf("only 1-D vector allowed but found '%v'", t)
		}
		// A kernel may have vectors of 8 and 16, which MLIR prints here but does not parse.
		if n := t.Shape()[0]; n > 4 && n != 8 && n != 16 {
			return fmt.Errorf("vector length has to be less than or equal to 4 but found %d", n)
		}
	default:
		return fmt.Errorf("cannot use '%v' to compose SPIR-V types", t)
	}
	return nil
}

// PointerType is !spirv.ptr.
type PointerType struct {
	ownType
	Pointee ir.Type
	Storage StorageClass
}

var pointerTypes ir.Interner[PointerType]

// Pointer returns the type of pointers to a SPIR-V type.
func Pointer(pointee ir.Type, storage StorageClass) *PointerType {
	return pointerTypes.Get(new(ir.Key).Type(pointee).Int(int64(storage)), func() *PointerType {
		return &PointerType{Pointee: pointee, Storage: storage}
	})
}

// Print writes !spirv.ptr<f32, Function>.
func (t *PointerType) Print(w *ir.Writer) {
	w.Str("!spirv.ptr<").Type(t.Pointee).Str(", ").Str(t.Storage.String()).Byte('>')
}

// PointerOf returns the type of a value that is known to be a pointer.
func PointerOf(v *ir.Value) *PointerType { return v.Type().(*PointerType) }

func pointee(t ir.Type) ir.Type { return t.(*PointerType).Pointee }

// ArrayType is !spirv.array.
type ArrayType struct {
	ownType
	Elem   ir.Type
	Len    int64
	Stride int64 // in bytes; 0 if it has no explicit layout
}

var arrayTypes ir.Interner[ArrayType]

// Array returns the type of n elements, which are stride bytes apart unless that is 0.
func Array(elem ir.Type, n, stride int64) (*ArrayType, error) {
	if n <= 0 {
		return nil, errors.New("expected array length greater than 0")
	}
	if n > maxWord {
		return nil, fmt.Errorf("array length %d does not fit in 32 bits", n)
	}
	return arrayTypes.Get(new(ir.Key).Type(elem).Int(n).Int(stride), func() *ArrayType {
		return &ArrayType{Elem: elem, Len: n, Stride: stride}
	}), nil
}

// maxWord is the largest number that one word of the binary holds.
const maxWord = 1<<32 - 1

// Print writes !spirv.array<4 x f32, stride=4>.
func (t *ArrayType) Print(w *ir.Writer) {
	printStride(w.Str("!spirv.array<").Int(t.Len).Str(" x ").Type(t.Elem), t.Stride)
}

func printStride(w *ir.Writer, stride int64) {
	if stride != 0 {
		w.Str(", stride=").Int(stride)
	}
	w.Byte('>')
}

// RuntimeArrayType is !spirv.rtarray, whose length only the host knows.
type RuntimeArrayType struct {
	ownType
	Elem   ir.Type
	Stride int64
}

var runtimeArrayTypes ir.Interner[RuntimeArrayType]

// RuntimeArray is [Array] without a length.
func RuntimeArray(elem ir.Type, stride int64) *RuntimeArrayType {
	return runtimeArrayTypes.Get(new(ir.Key).Type(elem).Int(stride), func() *RuntimeArrayType {
		return &RuntimeArrayType{Elem: elem, Stride: stride}
	})
}

// Print writes !spirv.rtarray<f32, stride=4>.
func (t *RuntimeArrayType) Print(w *ir.Writer) {
	printStride(w.Str("!spirv.rtarray<").Type(t.Elem), t.Stride)
}

// MatrixType is !spirv.matrix.
type MatrixType struct {
	ownType
	Column  *ir.VectorType
	Columns int64
}

var matrixTypes ir.Interner[MatrixType]

// Matrix returns the type of matrices with that many columns.
func Matrix(column ir.Type, columns int64) (*MatrixType, error) {
	vector, ok := column.(*ir.VectorType)
	switch {
	case columns < 2 || columns > 4:
		return nil, errors.New("matrix is expected to have 2, 3, or 4 columns")
	case !ok:
		return nil, fmt.Errorf("matrix must be composed using vector type, got '%v'", column)
	case vector.Rank() != 1:
		return nil, fmt.Errorf("only 1-D vector allowed but found '%v'", column)
	case vector.Shape()[0] < 2 || vector.Shape()[0] > 4:
		return nil, fmt.Errorf("matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found %d",
			vector.Shape()[0])
	case !ir.IsFloat(vector.Elem()):
		return nil, fmt.Errorf("matrix columns' elements must be of Float type, got '%v'", vector.Elem())
	}
	return matrixTypes.Get(new(ir.Key).Type(column).Int(columns), func() *MatrixType {
		return &MatrixType{Column: vector, Columns: columns}
	}), nil
}

// Print writes !spirv.matrix<3 x vector<3xf32>>.
func (t *MatrixType) Print(w *ir.Writer) {
	w.Str("!spirv.matrix<").Int(t.Columns).Str(" x ").Type(t.Column).Byte('>')
}

// CoopMatrixType is !spirv.coopmatrix, a matrix that several invocations hold together.
type CoopMatrixType struct {
	ownType
	Elem                      ir.Type
	Rows, Columns, Scope, Use int64
}

var coopMatrixTypes ir.Interner[CoopMatrixType]

// Print writes !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>.
func (t *CoopMatrixType) Print(w *ir.Writer) {
	w.Str("!spirv.coopmatrix<").ShapeOf([]int64{t.Rows, t.Columns}, t.Elem).Str(", ").Str(scopes.Name(t.Scope))
	w.Str(", ").Str(Enum("CooperativeMatrixUseKHR").Name(t.Use)).Byte('>')
}

// HidesElements marks the type as opaque to the interpreter: its elements are spread over many invocations.
func (*CoopMatrixType) HidesElements() {}

// ImageType is !spirv.image.
type ImageType struct {
	ownType
	Elem   ir.Type
	Traits [len(imageTraits)]int64 // a case of each of imageTraits
}

var imageTraits = [...]string{"Dim", "ImageDepthInfo", "ImageArrayedInfo", "ImageSamplingInfo", "ImageSamplerUseInfo", "ImageFormat"}

var imageTypes ir.Interner[ImageType]

// NewImage returns an image type, given the name of each of its traits in the order of its text.
func NewImage(elem ir.Type, traits ...string) *ImageType {
	t := &ImageType{Elem: elem}
	for i, class := range imageTraits {
		t.Traits[i], _ = Enum(class).Value(traits[i])
	}
	return t.intern()
}

func (t *ImageType) intern() *ImageType {
	return imageTypes.Get(new(ir.Key).Type(t.Elem).Ints(t.Traits[:]), func() *ImageType { return t })
}

// Print writes !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>.
func (t *ImageType) Print(w *ir.Writer) {
	w.Str("!spirv.image<").Type(t.Elem)
	for i, class := range imageTraits {
		w.Str(", ").Str(Enum(class).Name(t.Traits[i]))
	}
	w.Byte('>')
}

// SampledImageType is !spirv.sampled_image.
type SampledImageType struct {
	ownType
	Image *ImageType
}

var sampledImageTypes ir.Interner[SampledImageType]

// SampledImage returns the type of an image together with its sampler.
func SampledImage(image *ImageType) *SampledImageType {
	return sampledImageTypes.Get(new(ir.Key).Type(image), func() *SampledImageType { return &SampledImageType{Image: image} })
}

// Print writes !spirv.sampled_image<...>.
func (t *SampledImageType) Print(w *ir.Writer) {
	w.Str("!spirv.sampled_image<").Type(t.Image).Byte('>')
}

// NumElements returns how many parts a composite type has, or -1 if only the running program knows.
// Any other type has one.
func NumElements(t ir.Type) int64 {
	switch t := t.(type) {
	case *ir.VectorType:
		n, _ := ir.NumElements(t)
		return n
	case *ArrayType:
		return t.Len
	case *StructType:
		return int64(len(t.members))
	case *MatrixType:
		return t.Columns
	case *RuntimeArrayType, *CoopMatrixType:
		return -1
	}
	return 1
}

// ElemType returns the type of part i of a composite type, and nil for any other type. Only for a
// struct must i be in range.
func ElemType(t ir.Type, i int64) ir.Type {
	switch t := t.(type) {
	case *ir.VectorType:
		if IsVector(t) {
			return t.Elem()
		}
	case *ArrayType:
		return t.Elem
	case *RuntimeArrayType:
		return t.Elem
	case *StructType:
		return t.Member(int(i)).Type
	case *MatrixType:
		return t.Column
	case *CoopMatrixType:
		return t.Elem
	}
	return nil
}

func isComposite(t ir.Type) bool { return ir.Is[*StructType](t) || ElemType(t, 0) != nil }

// componentType returns the scalar type of a vector or a cooperative matrix, and any other as it is.
func componentType(t ir.Type) ir.Type {
	if matrix, ok := t.(*CoopMatrixType); ok {
		return matrix.Elem
	}
	return ir.ElemOrSelf(t)
}
