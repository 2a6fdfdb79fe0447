package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func isBool(t ir.Type) bool { return t == ir.Type(ir.I1) }

func isInt(t ir.Type) bool {
	n, ok := t.(*ir.IntegerType)
	return ok && (n.Width == 8 || n.Width == 16 || n.Width == 32 || n.Width == 64)
}

func isFloat(t ir.Type) bool {
	return ir.IsFloat(t) && (ir.BitWidth(t) == 16 || ir.BitWidth(t) == 32 || ir.BitWidth(t) == 64)
}

// isIEEE is isFloat without bf16.
func isIEEE(t ir.Type) bool { return isFloat(t) && t != ir.Type(ir.BF16) }

// IsScalar reports whether t is a boolean, an integer or a float that SPIR-V has.
func IsScalar(t ir.Type) bool { return isInt(t) || isFloat(t) || ir.IsInt(t) && ir.BitWidth(t) == 1 }

func vectorOf(t ir.Type, elem func(ir.Type) bool) bool {
	v, ok := t.(*ir.VectorType)
	return ok && v.Rank() == 1 && !v.IsScalable() && slices.Contains([]int64{2, 3, 4, 8, 16}, v.Shape()[0]) && elem(v.Elem())
}

func scalars(summary string, is func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Match: is}
}

const anyLength = " values of length 2/3/4/8/16"

func vectors(elem *ir.Constraint) *ir.Constraint {
	return &ir.Constraint{
		Summary: "fixed-length vector of " + elem.Summary + anyLength, Class: ir.VectorClass,
		Match: func(t ir.Type) bool { return vectorOf(t, elem.Match) },
	}
}

// vectorsOfLength is for the few operations that want particular lengths, which text lists.
func vectorsOfLength(elem *ir.Constraint, text string, lengths ...int64) *ir.Constraint {
	return &ir.Constraint{
		Summary: "vector of " + elem.Summary + " values of length " + text, Class: ir.VectorClass,
		Match: func(t ir.Type) bool { return vectorOf(t, elem.Match) && slices.Contains(lengths, NumElements(t)) },
	}
}

func orVectors(elem *ir.Constraint) *ir.Constraint { return ir.AnyOf("", elem, vectors(elem)) }

func coopMatrices(elem *ir.Constraint) *ir.Constraint {
	return &ir.Constraint{Summary: "Cooperative Matrix of " + elem.Summary + " values", Match: func(t ir.Type) bool {
		return ir.Is[*CoopMatrixType](t) && elem.Match(componentType(t))
	}}
}

func anyOfKind[T ir.Type](name string) *ir.Constraint {
	return &ir.Constraint{Summary: "any SPIR-V " + name + " type", Match: func(t ir.Type) bool { return ir.Is[T](t) }}
}

const (
	intSummary       = "8/16/32/64-bit integer"
	floatSummary     = "16/32/64-bit float or BFloat16"
	vectorSummary    = "vector of bool or " + intSummary + " or " + floatSummary + anyLength
	aggregateSummary = "any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or " +
		"any SPIR-V cooperative matrix type or any SPIR-V matrix type"
)

var (
	oneBool   = &ir.Constraint{Summary: "bool", Match: isBool, Only: func() ir.Type { return ir.I1 }, Class: ir.IntegerClass}
	oneInt    = &ir.Constraint{Summary: intSummary, Match: isInt, Class: ir.IntegerClass}
	oneIEEE   = scalars("16/32/64-bit float", isIEEE)
	oneFloat  = scalars(floatSummary, isFloat)
	oneNumber = ir.AnyOf("", oneInt, oneFloat)
	oneScalar = ir.AnyOf("", oneNumber, oneBool)

	bools  = orVectors(oneBool)
	ints   = orVectors(oneInt)
	floats = orVectors(oneIEEE)

	intsOrMatrix      = ir.AnyOf("", ints, coopMatrices(oneInt))
	floatsOrMatrix    = ir.AnyOf("", floats, coopMatrices(oneIEEE))
	anyFloatsOrMatrix = ir.AnyOf("", orVectors(oneFloat), coopMatrices(oneFloat))

	anyVector      = &ir.Constraint{Summary: vectorSummary, Match: IsVector, Class: ir.VectorClass}
	anyPointer     = anyOfKind[*PointerType]("pointer")
	anyStruct      = anyOfKind[*StructType]("struct")
	scalarOrVector = ir.AnyOf("", oneScalar, anyVector)
	anyPrimitive   = ir.AnyOf("", scalarOrVector, anyPointer)
	anyComposite   = scalars(vectorSummary+" or "+aggregateSummary+" or any SPIR-V tensorArm type", isComposite)
	anyType        = scalars("void or bool or "+intSummary+" or "+floatSummary+" or "+vectorSummary+" or any SPIR-V pointer type or "+
		aggregateSummary+" or any SPIR-V sampled image type or any SPIR-V image type or any SPIR-V tensorArm type",
		func(t ir.Type) bool { return IsType(t) && (ir.BitWidth(t) != 1 || isBool(t)) || t == ir.Type(ir.None) })

	symbolListKind = ir.ArrayOfKind("symbol ref array attribute", ir.SymbolRefKind)
)

// The rules on where an operation may be.
var (
	inFunction = []ir.TypeRule{ir.Holds("op must appear in a function-like op's block", func(op *ir.Op) bool {
		return enclosingFunction(op) != nil
	})}
	inModule = []ir.TypeRule{ir.Holds("op must appear in a module-like op's block", func(op *ir.Op) bool {
		return op.Parent() != nil && op.Parent().Has(ir.SymbolTable)
	})}
)

// enclosingFunction returns the function that op is in, unless a symbol table is nearer.
func enclosingFunction(op *ir.Op) *ir.Op {
	for op = op.Parent(); op != nil && !op.Has(ir.SymbolTable); op = op.Parent() {
		if op.IsFunction() {
			return op
		}
	}
	return nil
}

// parseQuotedCase reads a case, or flags, as a string. Name is the attribute's, for errors.
func parseQuotedCase(p *syntax.OpParser, e *ir.Enum, name string) int64 {
	pos, a := p.Pos(), p.AttrOfType(ir.None)
	text, ok := a.(*ir.StringAttr)
	if !ok {
		p.Fail(pos, "expected %s attribute specified as string", name)
	}
	value, ok := e.Parse(text.Value)
	if !ok {
		p.Fail(pos, "invalid %s attribute specification: %v", name, a)
	}
	return value
}

// parseQuotedAttr is parseQuotedCase for a value that the operation keeps.
func parseQuotedAttr(p *syntax.OpParser, e *ir.Enum, name string) {
	p.SetAttr(name, e.Attr(parseQuotedCase(p, e, name)))
}
