package ir

import "strings"

// Constraint is a set of types that an operand or result may have.
type Constraint struct {
	Summary string // completes "operand #0 must be"
	Match   func(Type) bool
	Only    func() Type // set if there is just one such type, which formats then leave out
	Class   *TypeClass  // set if a format refuses other kinds of type as it parses
}

// TypeClass is one kind of type, such as all ranked memrefs.
type TypeClass struct {
	// Name is what the parser says that it expected, such as "builtin.memref"; it may be empty.
	// Formats write a dialect's class, such as "llvm.ptr", in its stripped form.
	Name string
	Is   func(Type) bool
}

// The builtin classes.
var (
	IntegerClass      = &TypeClass{"builtin.integer", IsInt}
	FloatClass        = &TypeClass{"", IsFloat}
	FunctionClass     = &TypeClass{"builtin.function", isA[*FunctionType]}
	VectorClass       = &TypeClass{"builtin.vector", IsVector}
	RankedTensorClass = &TypeClass{"builtin.tensor", isA[*TensorType]}
	TensorClass       = &TypeClass{"", IsTensor}
	RankedMemRefClass = &TypeClass{"builtin.memref", isA[*MemRefType]}
	MemRefClass       = &TypeClass{"", IsMemRef}
	ShapedClass       = &TypeClass{"", isA[Shaped]}
)

func isA[T any](t Type) bool { return Is[T](t) }

// The constraints that several dialects use, with MLIR's summaries.
var (
	AnyType   = &Constraint{Summary: "any type", Match: func(Type) bool { return true }}
	OnlyIndex = Exactly("index", Index)
	OnlyI1    = Exactly("1-bit signless integer", I1)
	OnlyI8    = Exactly("8-bit signless integer", I8)
	OnlyI32   = Exactly("32-bit signless integer", I32)

	AnyInt                = &Constraint{Summary: "integer", Match: IsInt, Class: IntegerClass}
	AnySignlessInt        = &Constraint{Summary: "signless integer", Match: IsSignlessInt, Class: IntegerClass}
	AnySignlessIntOrIndex = &Constraint{Summary: "signless integer or index", Match: IsSignlessIntOrIndex}
	AnyFloat              = &Constraint{Summary: "floating-point", Match: IsFloat, Class: FloatClass}
	AnyFunction           = OfClass("function type", FunctionClass)
	AnyShaped             = OfClass("shaped of any type values", ShapedClass)
	AnyTensor             = OfClass("tensor of any type values", TensorClass)
	AnyRankedTensor       = OfClass("ranked tensor of any type values", RankedTensorClass)
	AnyMemRef             = OfClass("memref of any type values", RankedMemRefClass)
	AnyRankOfMemRef       = OfClass("ranked or unranked memref of any type values", MemRefClass)

	BoolLike               = Like("bool-like", func(t Type) bool { return t == Type(I1) })
	FloatLike              = Like("floating-point-like", IsFloat)
	SignlessIntOrIndexLike = Like("signless-integer-like", IsSignlessIntOrIndex)
)

// Exactly returns the constraint that only t meets.
func Exactly(summary string, t Type) *Constraint {
	return &Constraint{Summary: summary, Match: func(other Type) bool { return other == t }, Only: func() Type { return t }}
}

// OfClass returns the constraint that every type of the class meets.
func OfClass(summary string, class *TypeClass) *Constraint {
	return &Constraint{Summary: summary, Match: class.Is, Class: class}
}

// Like returns the constraint of scalars that satisfy elem, and of vectors and tensors of them.
func Like(summary string, elem func(Type) bool) *Constraint {
	return &Constraint{Summary: summary, Match: func(t Type) bool {
		return elem(t) || containerKind(t) != 0 && elem(ElemOrSelf(t))
	}}
}

// AnyOf returns the union of constraints. An empty summary joins theirs with "or".
func AnyOf(summary string, choices ...*Constraint) *Constraint {
	if summary == "" {
		summaries := make([]string, len(choices))
		for i, c := range choices {
			summaries[i] = c.Summary
		}
		summary = strings.Join(summaries, " or ")
	}
	return &Constraint{Summary: summary, Match: func(t Type) bool {
		for _, c := range choices {
			if c.Match(t) {
				return true
			}
		}
		return false
	}}
}

// I1SameShape returns i1, or the vector or tensor of i1 with t's shape.
func I1SameShape(t Type) Type { return WithElemOrSelf(t, I1) }
