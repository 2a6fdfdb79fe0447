package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// storageMap has the storage class for each numbered memory space of a client API.
type storageMap []spirv.StorageClass

var (
	vulkanStorage = storageMap{
		spirv.StorageBuffer, spirv.Generic, spirv.NoStorage, spirv.Workgroup, spirv.Uniform, spirv.Private, spirv.Function,
		spirv.PushConstant, spirv.UniformConstant, spirv.Input, spirv.Output, spirv.PhysicalStorageBuffer, spirv.Image,
	}
	openCLStorage = storageMap{
		spirv.CrossWorkgroup, spirv.Generic, spirv.NoStorage, spirv.Workgroup, spirv.UniformConstant, spirv.Private,
		spirv.Function, spirv.Image,
	}
)

// apply gives a storage class to each memref within root whose memory space has one.
func (m storageMap) apply(root *ir.Op) {
	mapper := storageMapper{m, map[ir.Type]ir.Type{}, map[ir.Attr]ir.Attr{}}
	retype := func(values []*ir.Value) {
		for _, v := range values {
			v.SetType(mapper.mapType(v.Type()))
		}
	}
	root.Walk(func(op *ir.Op) {
		for _, attr := range op.Attrs() {
			if mapped := mapper.mapAttr(attr.Value); mapped != attr.Value {
				op.SetAttr(attr.Name, mapped)
			}
		}
		retype(op.Results())
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				retype(block.Args())
			}
		}
	})
}

// storageMapper remembers its results, since through aliases a short text can nest a type very often.
type storageMapper struct {
	classes storageMap
	types   map[ir.Type]ir.Type
	attrs   map[ir.Attr]ir.Attr
}

func (m storageMapper) mapSpace(space ir.Attr) ir.Attr {
	var n int64
	if number, ok := space.(*ir.IntAttr); ok && number.Value.IsInt64() {
		n = number.Int64()
	} else if space != nil {
		return space
	}
	if n < 0 || n >= int64(len(m.classes)) || m.classes[n] == spirv.NoStorage {
		return space
	}
	return m.classes[n].Attr()
}

func mapped[T, U any](list []T, f func(T) U) []U {
	result := make([]U, len(list))
	for i, each := range list {
		result[i] = f(each)
	}
	return result
}

func (m storageMapper) mapType(t ir.Type) ir.Type {
	result, known := m.types[t]
	if known {
		return result
	}
	switch t := t.(type) {
	case *ir.MemRefType:
		result = ir.Must(ir.MemRef(t.Shape(), m.mapType(t.Elem()), t.Layout, m.mapSpace(t.Space)))
	case *ir.UnrankedMemRefType:
		result = ir.Must(ir.UnrankedMemRef(m.mapType(t.Elem()), m.mapSpace(t.Space)))
	case *ir.FunctionType:
		result = ir.Func(mapped(t.Inputs.Slice(), m.mapType), mapped(t.Results.Slice(), m.mapType))
	case *ir.TupleType:
		result = ir.Tuple(mapped(t.Elems.Slice(), m.mapType)...)
	default:
		return t
	}
	m.types[t] = result
	return result
}

func (m storageMapper) mapAttr(a ir.Attr) ir.Attr {
	result, known := m.attrs[a]
	if known {
		return result
	}
	switch a := a.(type) {
	case *ir.TypeAttr:
		result = ir.TypeOf(m.mapType(a.Value))
	case *ir.ArrayAttr:
		result = ir.Array(mapped(a.Elems.Slice(), m.mapAttr)...)
	case *ir.DictAttr:
		result = ir.Dict(mapped(a.Entries.Slice(), func(e ir.NamedAttr) ir.NamedAttr { return ir.Named(e.Name, m.mapAttr(e.Value)) }))
	default:
		return a
	}
	m.attrs[a] = result
	return result
}

// checkStorage returns an error for the first operation that has a memref with no storage class.
func checkStorage(root *ir.Op) (err error) {
	root.Walk(func(op *ir.Op) {
		types := append(op.OperandTypes(), op.ResultTypes()...)
		if op.IsFunction() {
			types = slices.Concat(op.Signature())
		}
		for _, attr := range op.Attrs() {
			if t, ok := attr.Value.(*ir.TypeAttr); ok {
				types = append(types, t.Value)
			} else if elements, ok := attr.Value.(ir.ElementsAttr); ok && op.Has(ir.ConstantLike) {
				types = append(types, elements.Type())
			}
		}
		for _, t := range types {
			if _, ok := spirv.StorageClassOf(ir.MemorySpace(t)); !ok && ir.IsMemRef(t) && err == nil {
				err = op.Errorf("failed to legalize memory space")
			}
		}
	})
	return err
}
