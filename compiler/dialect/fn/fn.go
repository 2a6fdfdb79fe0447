// Package fn is MLIR's func dialect: functions, calls and returns. Go reserves the name func.
package fn

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the func dialect.
var Dialect = ir.NewLazyDialect("func", func(d *ir.Dialect) {
	d.Add(Func, Return, Call, CallIndirect, Constant)
	d.Constant = materialize
	d.Impls = append(d.Impls, inliner)
	rewrite.Canonical(d, CallIndirect, "", callKnownFunction)
})

// Func defines or declares a function.
var Func = &ir.OpDef{
	Name: "func.func",
	Attrs: []ir.AttrSlot{
		ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind),
		ir.Required(ir.FunctionTypeAttr, ir.FunctionTypeKind),
		ir.Optional(ir.VisibilityAttr, ir.StringKind),
		ir.Optional(ir.ArgAttrsAttr, ir.DictListKind),
		ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
		ir.Optional("no_inline", ir.UnitKind),
	},
	Regions:        []ir.RegionSlot{{Name: "body"}},
	Traits:         ir.Symbol | ir.Isolated | ir.AffineScope | ir.AllocaScope,
	Syntax:         syntax.FunctionHooks,
	DefaultDialect: "func",
	Impls:          []any{&ir.Function{}},
}

// Return leaves a function.
var Return = &ir.OpDef{
	Name:     "func.return",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"func.func"},
	Format:   "attr-dict ($operands^ `:` type($operands))?",
	Verify:   verifyReturn,
}

// Call calls a function by name.
var Call = &ir.OpDef{
	Name:     "func.call",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Required("callee", ir.FlatSymbolKind),
		ir.Optional(ir.ArgAttrsAttr, ir.DictListKind),
		ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
		ir.Optional("no_inline", ir.UnitKind),
	},
	Format:        "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
	VerifySymbols: verifyCallee,
	Impls:         []any{ir.DirectCall},
}

// CallIndirect calls a function value.
var CallIndirect = &ir.OpDef{
	Name:     "func.call_indirect",
	Operands: []ir.Slot{ir.One("callee", ir.AnyFunction), ir.Many("callee_operands", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs:    []ir.AttrSlot{ir.Optional(ir.ArgAttrsAttr, ir.DictListKind), ir.Optional(ir.ResultAttrsAttr, ir.DictListKind)},
	Rules: []ir.TypeRule{
		ir.Holds("callee input types match argument types", func(op *ir.Op) bool {
			return slices.Equal(calleeType(op).Inputs.Slice(), op.OperandTypes()[1:])
		}),
		ir.Holds("callee result types match result types", func(op *ir.Op) bool {
			return slices.Equal(calleeType(op).Results.Slice(), op.ResultTypes())
		}),
	},
	Format: "$callee `(` $callee_operands `)` attr-dict `:` custom<CalleeType>(type($callee), type($callee_operands), type($results))",
	Syntax: syntax.Directives(&syntax.Directive{
		Name: "CalleeType",
		Parse: func(p *syntax.OpParser, slots []string) {
			t := p.TypeOfClass(ir.FunctionClass).(*ir.FunctionType)
			p.AddTypes(slots[0], t)
			p.AddTypes(slots[1], t.Inputs.Slice()...)
			p.AddTypes(slots[2], t.Results.Slice()...)
		},
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Type(calleeType(op)) },
	}),
	Impls: []any{&ir.Call{
		Callee: func(op *ir.Op) (*ir.SymbolRefAttr, *ir.Value) { return nil, op.Operand(0) },
		Args:   func(op *ir.Op) []*ir.Value { return op.Group("callee_operands") },
	}},
}

// Constant is a function as a value.
var Constant = &ir.OpDef{
	Name:          "func.constant",
	Results:       []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:         []ir.AttrSlot{ir.Required("value", ir.FlatSymbolKind)},
	Traits:        ir.Pure | ir.ConstantLike,
	Format:        "attr-dict $value `:` type(results)",
	NameValue:     ir.NameAll("f"),
	VerifySymbols: verifyReferent,
	Impls:         []any{&convert.Opaque{}},
}

// NewFunc builds a function with no body. Region(0).AddBlock(inputs...) gives it one.
func NewFunc(b *ir.Builder, name string, inputs, results []ir.Type) *ir.Op {
	return b.CreateChecked(Func, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(inputs, results))),
	}})
}

// NewDeclaration builds a private function with no body, for one that is defined elsewhere.
func NewDeclaration(b *ir.Builder, name string, inputs, results []ir.Type) *ir.Op {
	function := NewFunc(b, name, inputs, results)
	function.SetVisibility("private")
	return function
}

// NewCall builds a call of a [Func]. It panics if the arguments do not have the function's types.
func NewCall(b *ir.Builder, function *ir.Op, args ...*ir.Value) *ir.Op {
	inputs, results := function.Signature()
	if given := ir.TypesOf(args); !slices.Equal(given, inputs) {
		panic(fmt.Sprintf("fn.NewCall: @%s takes (%s), not (%s)", function.SymbolName(), ir.QuoteTypes(inputs), ir.QuoteTypes(given)))
	}
	return newCall(b, function.SymbolName(), results, args...)
}

// NewReturn builds a return. It panics unless the builder is at the end of a block of a [Func] that
// has results of these types.
func NewReturn(b *ir.Builder, results ...*ir.Value) *ir.Op {
	return ir.Must(b.Draft(Return).Operand("operands", results...).Build())
}

func newCall(b *ir.Builder, callee string, results []ir.Type, args ...*ir.Value) *ir.Op {
	return b.Create(Call, ir.Spec{Operands: args, Types: results, Attrs: []ir.NamedAttr{ir.Named("callee", ir.SymbolRef(callee))}})
}

func calleeType(op *ir.Op) *ir.FunctionType { return op.Operand(0).Type().(*ir.FunctionType) }

func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if !ir.FlatSymbolKind.Accepts(value) || !ir.Is[*ir.FunctionType](t) {
		return nil
	}
	return ir.NewOp(Constant, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
}

// call_indirect (constant @f) => call @f
func callKnownFunction(op *ir.Op, r *rewrite.Rewriter) bool {
	callee, ok := op.Operand(0).Constant().(*ir.SymbolRefAttr)
	if ok {
		r.ReplaceOp(op, newCall(r.Builder, callee.Root, op.ResultTypes(), op.Group("callee_operands")...))
	}
	return ok
}
