package tollvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// types says what each type becomes.
type types struct {
	indexType ir.Type
	cArrays   bool
	layout    *layout.Layout
	report    func(*ir.Diagnostic)
	converted map[ir.Type]ir.Type
	root      *ir.Op
	named     map[string]*llvm.StructType // the structs within root; nil until one is needed
}

func newTypes(run *pass.Run, root *ir.Op, o options) (*types, error) {
	target := layout.Of(root)
	target.IndexWidth = cmp.Or(o.indexWidth, target.IndexWidth)
	width := target.IndexWidth
	if width < 1 || width > ir.MaxIntWidth {
		return nil, ir.Errorf(root.Loc, "an index must have from 1 to %d bits, not %d", ir.MaxIntWidth, width)
	}
	return &types{
		indexType: ir.Int(width), cArrays: o.cStyle, layout: target,
		root: root, report: run.Emit, converted: map[ir.Type]ir.Type{},
	}, nil
}

func noForm(t ir.Type) error { return fmt.Errorf("the type '%v' has no converted form", t) }

// orNil returns a type, or nil if it could not be made.
func orNil(t ir.Type, err error) ir.Type {
	if err != nil {
		return nil
	}
	return t
}

// convert returns the type that stands for t, or nil if there is none.
func (c *types) convert(t ir.Type) ir.Type {
	converted, ok := c.converted[t]
	if !ok {
		converted = c.derive(t)
		c.converted[t] = converted
	}
	return converted
}

// convertAll converts each type, and reports whether that was possible.
func (c *types) convertAll(list []ir.Type) ([]ir.Type, bool) {
	converted := make([]ir.Type, len(list))
	for i, t := range list {
		converted[i] = c.convert(t)
	}
	return converted, !slices.Contains(converted, nil)
}

func (c *types) derive(t ir.Type) ir.Type {
	if llvm.IsCompatible(t) {
		return t
	}
	switch t := t.(type) {
	case *ir.IndexType:
		return c.indexType
	case *ir.IntegerType:
		return ir.Int(t.Width)
	case *ir.FloatType:
		if isFloatAsBits(t) {
			return ir.Int(ir.BitWidth(t))
		}
	case *ir.FunctionType:
		return llvm.Ptr
	case *ir.ComplexType:
		if part := c.convert(t.Elem); part != nil {
			return structOf(part, part)
		}
	case *ir.VectorType:
		return c.vector(t)
	case *ir.MemRefType:
		return c.rankedMemRef(t)
	case *ir.UnrankedMemRefType:
		if c.hasSpace(t) && !c.cArrays && c.convert(t.Elem()) != nil {
			return structOf(c.indexType, llvm.Ptr)
		}
	case *llvm.ArrayType:
		if elem := c.convert(t.Elem); elem != nil {
			return orNil(llvm.Array(t.Len, elem))
		}
	case *llvm.StructType:
		return c.structure(t)
	case *llvm.FunctionType:
		if params, ok := c.convertAll(t.Params.Slice()); ok && c.convert(t.Result) != nil {
			return orNil(llvm.Function(c.convert(t.Result), params, t.Variadic))
		}
	}
	return nil
}

// isFloatAsBits reports whether t is a float that LLVM lacks, and so holds as an integer.
func isFloatAsBits(t ir.Type) bool {
	float, ok := t.(*ir.FloatType)
	return ok && float.Format >= num.F8E5M2
}

// A vector's last dimension stays a vector, and the others become arrays.
func (c *types) vector(t *ir.VectorType) ir.Type {
	elem, last := c.convert(t.Elem()), t.Rank()-1
	switch {
	case elem == nil || t.IsScalable() && slices.Contains(t.Scalable.Slice()[:last], true):
		return nil
	case last < 0:
		return orNil(ir.Vector([]int64{1}, elem))
	}
	return nestedArrays(t.Shape()[:last], orNil(ir.Vector(t.Shape()[last:], elem, t.IsScalable())))
}

// nestedArrays returns C's array of that shape, or nil if there is none.
func nestedArrays(shape []int64, elem ir.Type) ir.Type {
	for i := len(shape) - 1; i >= 0 && elem != nil; i-- {
		elem = orNil(llvm.Array(uint64(shape[i]), elem))
	}
	return elem
}

func (c *types) rankedMemRef(t *ir.MemRefType) ir.Type {
	switch {
	case c.cArrays:
		if !memref.IsIdentity(t) || c.rowType(t) == nil || !c.hasSpace(t) {
			return nil
		}
		return pointer(c.space(t))
	case !memref.IsStrided(t):
		c.report(ir.Errorf(ir.Loc{}, "conversion to strided form failed either due to non-strided layout maps "+
			"(which should have been normalized away) or other reasons"))
		return nil
	case c.convert(t.Elem()) == nil || !c.hasSpace(t):
		return nil
	}
	return llvm.Descriptor(pointer(c.space(t)), c.indexType, t.Rank())
}

// rowType returns what one step along the first dimension of a C array passes over, or nil if
// another dimension is dynamic.
func (c *types) rowType(t *ir.MemRefType) ir.Type {
	inner := t.Shape()[min(t.Rank(), 1):]
	if ir.NumDynamic(inner) > 0 {
		return nil
	}
	return nestedArrays(inner, c.convert(t.Elem()))
}

// maxSpace is the highest of LLVM's address spaces.
const maxSpace = 1<<24 - 1

// hasSpace reports whether a memref's memory space is an address space, and complains if not.
func (c *types) hasSpace(t ir.Type) bool {
	space := ir.MemorySpace(t)
	if n, ok := space.(*ir.IntAttr); space == nil || ok && ir.IsSignlessIntOrIndex(n.Type()) && uint64(n.Int64()) <= maxSpace {
		return true
	}
	c.report(ir.Errorf(ir.Loc{}, "conversion of memref memory space %v to integer address space failed. "+
		"Consider adding memory space conversions.", space))
	return false
}

// space returns the address space of a memref type that converts.
func (*types) space(t ir.Type) int64 {
	n, _ := ir.IntValue(ir.MemorySpace(t))
	return n
}

// pointerBytes returns the size of a pointer into an address space.
func (c *types) pointerBytes(space int64) int64 { return int64(c.layout.PointerWidth(space)+7) / 8 }

// elemBytes returns the size of an element of a memref type that converts.
func (c *types) elemBytes(t ir.Type) int64 {
	if elem, ok := ir.ElemOrSelf(t).(*ir.MemRefType); ok && !c.cArrays {
		return 2*c.pointerBytes(c.space(elem)) + int64(1+2*elem.Rank())*c.layout.SizeOf(c.indexType)
	}
	return c.layout.SizeOf(c.convert(ir.ElemOrSelf(t)))
}

// isStatic reports whether t is a memref whose type gives every size and stride, and its offset.
func isStatic(t ir.Type) bool {
	ranked, ok := t.(*ir.MemRefType)
	if !ok || !ir.HasStaticShape(t) {
		return false
	}
	strides, offset, ok := ranked.Strides()
	return ok && offset != ir.Dynamic && ir.NumDynamic(strides) == 0
}

// crossing returns the type in which a value is returned, or passed other than field by field.
func (c *types) crossing(t ir.Type, bare bool) (ir.Type, error) {
	switch converted := c.convert(t); {
	case converted == nil:
	case !bare || c.cArrays || !ir.IsMemRef(t):
		return converted, nil
	case isStatic(t):
		return pointer(c.space(t)), nil
	}
	return nil, noForm(t)
}

// parameters returns the parameters that stand for each of a function's inputs.
func (c *types) parameters(inputs []ir.Type, bare bool) ([][]ir.Type, error) {
	params := make([][]ir.Type, len(inputs))
	for i, t := range inputs {
		whole, err := c.crossing(t, bare)
		if err != nil {
			return nil, err
		}
		if bare || !ir.IsMemRef(t) {
			params[i] = []ir.Type{whole}
			continue
		}
		eachField(t, func(position ...int64) { params[i] = append(params[i], fieldType(whole, position...)) })
	}
	return params, nil
}

// packedResults returns the one type that stands for a function's results: void for none, and a
// struct for several.
func (c *types) packedResults(results []ir.Type, bare bool) (_ ir.Type, err error) {
	converted := make([]ir.Type, len(results))
	for i, t := range results {
		if converted[i], err = c.crossing(t, bare); err != nil {
			return nil, err
		}
	}
	switch len(converted) {
	case 0:
		return llvm.Void, nil
	case 1:
		return converted[0], nil
	}
	return llvm.Struct(converted...)
}

func pointer(space int64) ir.Type { return llvm.Pointer(uint32(space)) }

func structOf(fields ...ir.Type) ir.Type { return ir.Must(llvm.Struct(fields...)) }

func fieldType(t ir.Type, position ...int64) ir.Type {
	for _, i := range position {
		_, part := llvm.Parts(t)
		t = part(int(i))
	}
	return t
}
