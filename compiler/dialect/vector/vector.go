// Package vector is the little of MLIR's vector dialect that test programs and --lower-affine need:
// vector.print, vector.load and vector.store.
package vector

import (
	"io"

	"github.com/mlirtest/mlirtest/compiler/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the vector dialect.
var Dialect = ir.NewLazyDialect("vector", func(d *ir.Dialect) {
	d.Add(Print, Load, Store)
	d.Enums, d.UnknownOps = []*ir.Enum{punctuation}, true
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

// punctuation is what follows a printed value.
var punctuation = &ir.Enum{
	Summary:   "Punctuation for separating vectors or vector elements",
	Cases:     ir.Numbered("no_punctuation", "newline", "comma", "open", "close"),
	Mnemonic:  "vector.punctuation",
	Class:     "::mlir::vector::PrintPunctuation",
	AttrClass: "Vector_PrintPunctuation",
}

// Print writes a value, a string or punctuation to standard output.
var Print = &ir.OpDef{
	Name: "vector.print",
	Operands: []ir.Slot{ir.Maybe("source", &ir.Constraint{Match: func(t ir.Type) bool {
		return ir.IsIntOrIndexOrFloat(t) || ir.IsVector(t)
	}})},
	Attrs: []ir.AttrSlot{
		ir.Defaulted("punctuation", punctuation.Kind(), func() ir.Attr { return punctuation.Attr(1) }),
		ir.Optional("stringLiteral", ir.StringKind),
	},
	Rules: []ir.TypeRule{ir.Holds("`source` or `punctuation` are not set when printing strings", func(op *ir.Op) bool {
		return op.Attr("stringLiteral") == nil || op.NumOperands() == 0 && punctuation.Name(op.Int("punctuation")) == "newline"
	})},
	Format:  "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
	Effects: ir.Always(ir.Write),
	Eval:    interp.Do(runPrint),
}

func runPrint(x interp.Step) {
	text := execute.Punctuation(punctuation.Name(x.Op.Int("punctuation")))
	if x.Op.Attr("stringLiteral") != nil {
		text = x.Op.Str("stringLiteral")
	} else if x.Op.NumOperands() > 0 {
		text = execute.Printed(x.Machine, x.In(0), x.Op.Operand(0).Type()) + text
	}
	_, _ = io.WriteString(x.Stdout(), text)
}
