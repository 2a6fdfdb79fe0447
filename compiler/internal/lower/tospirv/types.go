package tospirv

import (
	"fmt"
	"math/bits"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// types converts types for one target. Each conversion gives nil for a type with no SPIR-V form.
type types struct {
	target       *spirv.VCEAttr
	index        ir.Type // what an index becomes
	boolBits     int     // the width of a boolean in memory
	widenScalars bool    // a narrow scalar that the target lacks becomes a 32-bit one
	floatsAsInts bool    // an 8-bit float becomes the integer with its bits

	// whole is set when nothing will stay unconverted. No other pass has to agree on a type's form
	// then, so more types have one.
	whole bool
}

func (c *types) kernel() bool { return c.target.Has("Kernel") }

func (c *types) convert(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.IndexType:
		return c.index
	case *ir.IntegerType:
		return c.scalar(t, spirv.NoStorage)
	case *ir.FloatType:
		if stored := c.represent(t); stored != ir.Type(t) {
			return stored
		}
		return c.scalar(t, spirv.NoStorage)
	case *ir.ComplexType:
		return c.complex(t, spirv.NoStorage)
	case *ir.VectorType:
		return c.vector(t, spirv.NoStorage)
	case *ir.TensorType:
		return c.tensor(t)
	case *ir.MemRefType:
		return c.memRef(t)
	}
	if spirv.IsType(t) {
		return t
	}
	return nil
}

// represent returns the integer type for an index or an 8-bit float, and any other type as it is.
func (c *types) represent(t ir.Type) ir.Type {
	switch {
	case ir.IsIndex(t):
		return c.index
	case c.floatsAsInts && ir.IsFloat(t) && ir.BitWidth(t) == 8:
		return ir.Int(8)
	}
	return t
}

func isSubByte(t ir.Type) bool {
	return ir.IsInt(t) && ir.BitWidth(t) > 1 && ir.BitWidth(t) < 8 && bits.OnesCount(uint(ir.BitWidth(t))) == 1
}

func (c *types) scalar(t ir.Type, storage spirv.StorageClass) ir.Type {
	integer, isInt := t.(*ir.IntegerType)
	switch {
	case spirv.IsScalar(t) && c.target.AllowsType(t, storage):
		return t
	case isSubByte(t):
	case !spirv.IsScalar(t):
		if !c.whole || !isInt || integer.Width == 0 || integer.Width > 64 {
			return nil
		}
		if integer.Width > 32 {
			return c.scalar(ir.Integer(64, integer.Sign), storage)
		}
	case !c.widenScalars || ir.BitWidth(t) > 32:
		return nil
	case !isInt:
		return ir.F32
	}
	return ir.Integer(32, integer.Sign)
}

func (c *types) complex(t *ir.ComplexType, storage spirv.StorageClass) ir.Type {
	if c.scalar(t.Elem, storage) != t.Elem {
		return nil
	}
	return ir.Must(ir.Vector([]int64{2}, t.Elem))
}

func (c *types) vector(t *ir.VectorType, storage spirv.StorageClass) ir.Type {
	elem := c.scalar(c.represent(t.Elem()), storage)
	switch n, _ := ir.NumElements(t); {
	case elem == nil || t.Rank() > 1 || t.IsScalable() || isSubByte(t.Elem()) && n > 4:
		return nil
	case n == 1:
		return elem
	case n > 4 && n != 8 && n != 16:
		return nil
	}
	return ir.WithElemOrSelf(t, elem)
}

// A tensor becomes an array of its elements in row-major order.
func (c *types) tensor(t *ir.TensorType) ir.Type {
	n, static := ir.NumElements(t)
	elem := c.represent(t.Elem())
	if !static || !ir.HasStaticShape(t) || !spirv.IsScalar(elem) || isBool(elem) {
		return nil
	}
	return array(c.scalar(elem, spirv.NoStorage), n, 0)
}

func array(elem ir.Type, n, stride int64) ir.Type {
	if elem == nil {
		return nil
	}
	t, err := spirv.Array(elem, n, stride)
	if err != nil {
		return nil
	}
	return t
}

func isBool(t ir.Type) bool {
	elem := ir.ElemOrSelf(t)
	return ir.IsInt(elem) && ir.BitWidth(elem) == 1
}

// bitsIn returns the size of a scalar, a complex number or a vector.
func bitsIn(t ir.Type) int64 {
	switch t := t.(type) {
	case *ir.ComplexType:
		return 2 * bitsIn(t.Elem)
	case *ir.VectorType:
		return spirv.NumElements(t) * bitsIn(t.Elem())
	}
	return int64(ir.BitWidth(t))
}

// cell says how a memref's elements are kept: in an array of words, each taking that many bits.
type cell struct {
	word ir.Type // nil if they cannot be
	bits int64
}

func (c cell) packed() bool { return c.bits != bitsIn(c.word) }

func (c *types) cellOf(t *ir.MemRefType) cell {
	storage, ok := spirv.StorageClassOf(t.Space)
	if !ok {
		return cell{}
	}
	shared := c.sharedCell(t, storage)
	if c.whole && storage == spirv.Function && (shared.word == nil || shared.packed()) { // the host does not see it
		if word := c.convert(t.Elem()); spirv.IsScalar(word) || spirv.IsVector(word) {
			return cell{word, bitsIn(word)}
		}
	}
	return shared
}

// sharedCell is the cell that has the memref's own bytes.
func (c *types) sharedCell(t *ir.MemRefType, storage spirv.StorageClass) cell {
	switch elem := c.represent(t.Elem()).(type) {
	case *ir.ComplexType:
		return cell{c.complex(elem, storage), bitsIn(elem)}
	case *ir.VectorType:
		if spirv.IsScalar(elem.Elem()) && !isBool(elem) {
			return cell{c.vector(elem, storage), bitsIn(elem)}
		}
	case *ir.IntegerType, *ir.FloatType:
		switch {
		case isBool(elem) && c.boolBits == 8:
			return cell{c.scalar(ir.Int(8), storage), 8}
		case isBool(elem):
		case ir.IsFloat(t.Elem()) && ir.IsInt(elem):
			return cell{elem, 8}
		case spirv.IsScalar(elem) || isSubByte(elem):
			return cell{c.scalar(elem, storage), bitsIn(elem)}
		}
	}
	return cell{}
}

// A memref becomes a pointer to an array. A shader has the array in a struct, and a kernel points
// straight to the first element if the size is dynamic.
func (c *types) memRef(t *ir.MemRefType) ir.Type {
	storage, _ := spirv.StorageClassOf(t.Space)
	if storage == spirv.Image {
		return imagePointer(t)
	}
	cell := c.cellOf(t)
	if cell.word == nil {
		return nil
	}
	if c.isLoneVariable(t) {
		return spirv.Pointer(cell.word, storage)
	}
	var stride int64
	switch storage {
	case spirv.StorageBuffer, spirv.PhysicalStorageBuffer, spirv.Uniform, spirv.PushConstant:
		stride = strideOf(cell.word)
	}
	var whole ir.Type
	switch {
	case ir.HasStaticShape(t):
		size, ok := ir.ShapeProduct([]int64{span(t), cell.bits})
		if !ok || size == 0 {
			return nil
		}
		whole = array(cell.word, (size-1)/bitsIn(cell.word)+1, stride)
		if whole == nil {
			return nil
		}
	case c.kernel():
		whole = cell.word
	default:
		whole = spirv.RuntimeArray(cell.word, stride)
	}
	if !c.kernel() {
		whole = spirv.NewStruct("", []spirv.Member{{Type: whole}}, stride != 0, nil)
	}
	return spirv.Pointer(whole, storage)
}

// strideOf returns the bytes from one word of an array to the next. A vector of three takes the room
// of four, for Vulkan as for the host.
func strideOf(word ir.Type) int64 {
	if spirv.NumElements(word) == 3 {
		return bitsIn(word) / 3 * 4 / 8
	}
	return bitsIn(word) / 8
}

// isLoneVariable reports whether a memref is one element that the host does not see, and so needs no array.
func (c *types) isLoneVariable(t *ir.MemRefType) bool {
	storage, _ := spirv.StorageClassOf(t.Space)
	return c.whole && !c.kernel() && storage == spirv.Function && t.Rank() == 0 && t.Layout == nil
}

// span returns how many elements the array behind a memref of a static shape has, or 0 if its
// layout does not say.
func span(t *ir.MemRefType) int64 {
	const limit = 1 << 40 // beyond any array, and far from overflow
	strides, offset, ok := t.Strides()
	if !ok || offset < 0 || offset > limit {
		return 0
	}
	var padded, last int64
	for i, size := range t.Shape() {
		n, ok := ir.ShapeProduct([]int64{size, strides[i]})
		if !ok || size == 0 || strides[i] < 0 || n > limit {
			return 0
		}
		padded, last = max(padded, n), last+n-strides[i]
	}
	return offset + max(padded, last+1)
}

// imagePointer returns the form of a memref in the Image class: a sampled image with one channel.
func imagePointer(t *ir.MemRefType) ir.Type {
	elem, kind := t.Elem(), "i"
	switch {
	case t.Rank() < 1 || t.Rank() > 3 || !spirv.IsScalar(elem) || elem == ir.Type(ir.BF16):
		return nil
	case ir.BitWidth(elem) != 16 && ir.BitWidth(elem) != 32:
		return nil
	case ir.IsFloat(elem):
		kind = "f"
	case ir.IsUnsignedInt(elem):
		kind = "ui"
	}
	image := spirv.NewImage(elem, fmt.Sprintf("Dim%dD", t.Rank()), "DepthUnknown", "NonArrayed", "SingleSampled",
		"NeedSampler", fmt.Sprintf("R%d%s", ir.BitWidth(elem), kind))
	return spirv.Pointer(spirv.SampledImage(image), spirv.UniformConstant)
}
