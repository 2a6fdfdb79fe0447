// Package migraphx is rocMLIR's MIGraphX dialect: the operations of a neural network, on values
// whose type says how they lie in memory.
//
// Operations work on logical elements, whatever the strides. The meaning of each is written once, as
// the linalg that [Expand] builds for it: the lowering keeps that, and the interpreter runs it.
package migraphx

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the migraphx dialect.
var Dialect = ir.NewLazyDialect("migraphx", func(d *ir.Dialect) {
	d.Add(Literal, AsLogicalShape, AsUnderlyingShape)
	d.Add(slices.Concat(elementwiseOps(), quantizationOps(), viewOps(), dotOps(), convolutionOps(), reductionOps())...)
	d.Syntax = &syntax.DialectHooks{Types: map[string]syntax.TypeHook{"shaped": parseShaped}}
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	d.Constant = func(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
		if !ir.Is[*ShapedType](t) || !ir.ElementsKind.Accepts(value) {
			return nil
		}
		return ir.NewOp(Literal, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
	}
})

var (
	shapedClass = &ir.TypeClass{Name: "migraphx.shaped", Is: func(t ir.Type) bool { return ir.Is[*ShapedType](t) }}

	anyShaped = ir.OfClass("!migraphx.shaped of any type values", shapedClass)
	floats    = shapedOf("floating-point", ir.IsFloat)
	numbers   = shapedOf("integer or floating-point", ir.IsIntOrFloat)
)

func shapedOf(summary string, elem func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{
		Summary: "!migraphx.shaped of " + summary + " values",
		Class:   shapedClass,
		Match:   func(t ir.Type) bool { return shapedClass.Is(t) && elem(ir.ElemOrSelf(t)) },
	}
}

// declare completes a definition. By default it has one result, and the form "%a, %b {...} : A, B -> R".
func declare(def *ir.OpDef, m meaning) *ir.OpDef {
	def.Name = "migraphx." + def.Name
	def.Traits |= ir.NoEffects
	def.Impls, def.Eval = append(def.Impls, m), runExpansion
	if def.Results == nil {
		def.Results = ir.Slots(anyShaped, "output")
	}
	if def.Format == "" {
		var values, types []string
		for _, slot := range def.Operands {
			values, types = append(values, "$"+slot.Name), append(types, "type($"+slot.Name+")")
		}
		def.Format = strings.Join(values, " `,` ") + " attr-dict `:` " + strings.Join(types, " `,` ") + " `->` type($" + def.Results[0].Name + ")"
	}
	return def
}

// agree returns the rule that the named operands and results are alike in one respect.
func agree(respect string, alike func(a, b *ShapedType) bool, names []string) ir.TypeRule {
	return ir.Holds("all of {"+strings.Join(names, ", ")+"} have same "+respect, func(op *ir.Op) bool {
		typeOf := func(name string) *ShapedType {
			if name == op.Def.Results[0].Name {
				return TypeOf(op.Result(0))
			}
			return TypeOf(op.Get(name))
		}
		return !slices.ContainsFunc(names, func(name string) bool { return !alike(typeOf(names[0]), typeOf(name)) })
	})
}

func sameElems(names ...string) ir.TypeRule {
	return agree("element type", func(a, b *ShapedType) bool { return a.elem == b.elem }, names)
}

func sameShapes(names ...string) ir.TypeRule {
	return agree("shape", func(a, b *ShapedType) bool { return slices.Equal(a.shape, b.shape) }, names)
}

func shapeOf(v *ir.Value) []int64 { return ir.ShapeOf(v.Type()) }

func elemOf(v *ir.Value) ir.Type { return ir.ElemOrSelf(v.Type()) }

// verifyResultShape compares the result with the shape that the operands and attributes give.
func verifyResultShape(op *ir.Op, want []int64) error {
	if have := shapeOf(op.Result(0)); !ir.CompatibleDims(have, want) {
		return op.Errorf("result shape [%s] does not match the inferred shape [%s]", lengths(have), lengths(want))
	}
	return nil
}

func lengths(shape []int64) string { return new(ir.Writer).Ints(shape).String() }

// Literal is a constant. A splat may have any shape.
var Literal = &ir.OpDef{Name: "migraphx.literal", Lazy: func(string) *ir.OpDef {
	return declare(&ir.OpDef{
		Name:   "literal",
		Attrs:  []ir.AttrSlot{ir.Required("value", ir.ElementsKind)},
		Traits: ir.Pure | ir.ConstantLike,
		Format: "`(` $value `)` attr-dict `:` type($output)",
		Verify: verifyLiteral,
	}, expandLiteral)
}}

func isSplat(a ir.Attr) bool {
	dense, ok := a.(*ir.DenseAttr)
	return ok && dense.IsSplat()
}

func verifyLiteral(op *ir.Op) error {
	t, given := TypeOf(op.Result(0)), op.Attr("value").(ir.ElementsAttr).ShapedType()
	switch splat := isSplat(op.Attr("value")); {
	case !splat && !slices.Equal(given.Shape(), t.shape):
		return op.Errorf("non-splat literals must have a value that matches the literal's logical shape")
	case signless(given.Elem()) != signless(t.elem):
		return op.Errorf("the value's element type '%v' does not match the result's '%v'", given.Elem(), t.elem)
	case !splat && !t.isStandard():
		return op.Errorf("strides of non-splat literal are not in standard shape")
	}
	return nil
}

// The operations that mark where a value passes between a shaped type and its logical tensor.
var (
	AsLogicalShape = &ir.OpDef{Name: "migraphx.mlir.as.logical.shape", Lazy: func(name string) *ir.OpDef {
		return marker(name, anyShaped, ir.AnyRankedTensor)
	}}
	AsUnderlyingShape = &ir.OpDef{Name: "migraphx.mlir.as.underlying.shape", Lazy: func(name string) *ir.OpDef {
		return marker(name, ir.AnyRankedTensor, anyShaped)
	}}
)

func marker(name string, from, to *ir.Constraint) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: ir.Slots(from, "in"),
		Results:  ir.Slots(to, "out"),
		Traits:   ir.Pure,
		Format:   "$in attr-dict `:` type($in) `to` type($out)",
		Verify: func(op *ir.Op) error {
			if in, out := op.Operand(0), op.Result(0); !slices.Equal(shapeOf(in), shapeOf(out)) || signless(elemOf(in)) != signless(elemOf(out)) {
				return op.Errorf("'%v' and '%v' must have the same shape and element type", in.Type(), out.Type())
			}
			return nil
		},
		Eval: interp.Do(func(x interp.Step) { x.Out(0, x.In(0)) }),
	}
}
