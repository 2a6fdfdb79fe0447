package llvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// IsCompatible reports whether LLVM IR has the type, and everything in it.
func IsCompatible(t ir.Type) bool {
	switch t := t.(type) {
	case interface{ isForeign() bool }:
		return !t.isForeign()
	case *ir.VectorType:
		return t.Rank() == 1 && IsCompatible(t.Elem())
	}
	return isCompatibleOutside(t)
}

func allCompatible(types []ir.Type) bool {
	return !slices.ContainsFunc(types, func(t ir.Type) bool { return !IsCompatible(t) })
}

// isCompatibleOutside is like IsCompatible, and does not look at what the type holds.
func isCompatibleOutside(t ir.Type) bool {
	return ir.IsSignlessInt(t) || IsFloat(t) || ir.Is[ownType](t) || ir.IsVector(t) && ir.Rank(t) == 1
}

// IsFloat reports whether t is one of LLVM's float types.
func IsFloat(t ir.Type) bool {
	if f, ok := t.(*ir.FloatType); ok {
		switch f.Format {
		case num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128:
			return true
		}
	}
	return t == PPCFP128
}

// IsPointer reports whether t is a pointer.
func IsPointer(t ir.Type) bool { return ir.Is[*PointerType](t) }

// isVector reports whether t is a vector that LLVM has.
func isVector(t ir.Type) bool {
	v, ok := t.(*ir.VectorType)
	return ok && v.Rank() == 1 && (ir.IsSignlessInt(v.Elem()) || IsFloat(v.Elem()) || IsPointer(v.Elem()))
}

func isAggregate(t ir.Type) bool { return ir.Is[*StructType](t) || ir.Is[*ArrayType](t) }

func isLoadable(t ir.Type) bool {
	switch t := t.(type) {
	case *StructType:
		return t.Kind != Opaque
	case *TargetType:
		return t.fitsInMemory()
	}
	return isCompatibleOutside(t) && isStorable(t)
}

// SameLanes reports whether both types are scalars, or vectors of one shape.
func SameLanes(a, b ir.Type) bool {
	return ir.IsVector(a) == ir.IsVector(b) && ir.IsScalable(a) == ir.IsScalable(b) && slices.Equal(ir.ShapeOf(a), ir.ShapeOf(b))
}

// scalarBits returns the size of a number or a pointer, and 0 for any other type.
func scalarBits(t ir.Type) int {
	switch {
	case ir.IsIntOrFloat(t):
		return ir.BitWidth(t)
	case IsPointer(t):
		return 64
	case t == PPCFP128:
		return 128
	}
	return 0
}

func constraint(summary string, match func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Match: match}
}

func vectorOf(elem *ir.Constraint) *ir.Constraint {
	return &ir.Constraint{Summary: "LLVM dialect-compatible vector of " + elem.Summary, Class: ir.VectorClass,
		Match: func(t ir.Type) bool { return isVector(t) && elem.Match(ir.ElemOrSelf(t)) }}
}

func scalarOrVectorOf(elem *ir.Constraint) *ir.Constraint { return ir.AnyOf("", elem, vectorOf(elem)) }

var (
	anyType   = constraint("LLVM dialect-compatible type", isCompatibleOutside)
	primitive = constraint("primitive LLVM type", func(t ir.Type) bool {
		return isCompatibleOutside(t) && t != Void && !ir.Is[*FunctionType](t)
	})
	nonAggregate = constraint("LLVM-compatible non-aggregate type", func(t ir.Type) bool {
		return isCompatibleOutside(t) && !isAggregate(t)
	})
	loadable  = constraint("LLVM type with size", isLoadable)
	aggregate = constraint("LLVM aggregate type", isAggregate)
	token     = ir.Exactly("LLVM token type", Token)
	float     = constraint("floating point LLVM type", IsFloat)
	pointer   = ir.OfClass("LLVM pointer type", &ir.TypeClass{Name: "llvm.ptr", Is: IsPointer})
	vector    = &ir.Constraint{Summary: "LLVM dialect-compatible vector type", Match: isVector, Class: ir.VectorClass}

	bools    = scalarOrVectorOf(ir.OnlyI1)
	ints     = scalarOrVectorOf(ir.AnySignlessInt)
	floats   = scalarOrVectorOf(float)
	pointers = scalarOrVectorOf(pointer)
)
