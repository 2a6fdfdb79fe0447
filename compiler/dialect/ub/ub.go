// Package ub is MLIR's ub dialect: poison values and unreachable code.
package ub

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the ub dialect.
var Dialect = ir.NewLazyDialect("ub", func(d *ir.Dialect) {
	d.Add(Poison, Unreachable)
	d.Constant = Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	d.Syntax = &syntax.DialectHooks{Attrs: map[string]syntax.AttrHook{
		"poison": func(*syntax.Parser, ir.Type) ir.Attr { return PoisonValue },
	}}
})

// PoisonAttr is the type of PoisonValue.
type PoisonAttr struct{ ir.AttrBase }

// Print writes #ub.poison.
func (*PoisonAttr) Print(w *ir.Writer) { w.Str("#ub.poison") }

// IsPoison marks the attribute for the interpreter.
func (*PoisonAttr) IsPoison() {}

// PoisonValue is the constant that a poison value of any type holds.
var PoisonValue = ir.Unique(&PoisonAttr{})

// Poison gives a poison value.
var Poison = &ir.OpDef{
	Name:    "ub.poison",
	Results: []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Defaulted("value", ir.KindOf[*PoisonAttr]("PoisonAttrInterface instance", ""), func() ir.Attr { return PoisonValue }),
	},
	Traits: ir.Pure | ir.ConstantLike,
	Format: "attr-dict (`<` $value^ `>`)? `:` type($result)",
	Impls:  []any{&convert.Opaque{}},
}

// Unreachable ends a block that it is undefined behaviour to reach.
var Unreachable = &ir.OpDef{
	Name:   "ub.unreachable",
	Traits: ir.Terminator,
	Format: "attr-dict",
	Eval:   interp.Do(func(x interp.Step) { x.Undefined("unreachable code was reached") }),
}

// Materialize returns a detached ub.poison if value is poison, and otherwise nil.
func Materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if !ir.Is[*PoisonAttr](value) {
		return nil
	}
	return ir.NewOp(Poison, loc, ir.Spec{Types: []ir.Type{t}})
}
