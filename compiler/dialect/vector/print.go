package vector

import (
	"io"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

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
		ir.Optional("stringLiteral", ir.KindOf[*ir.StringAttr]("An Attribute containing a string", "builtin.string")),
	},
	Rules: []ir.TypeRule{ir.Holds("`source` or `punctuation` are not set when printing strings", func(op *ir.Op) bool {
		return op.Attr("stringLiteral") == nil || op.NumOperands() == 0 && PunctuationOf(op) == "newline"
	})},
	Format:  "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
	Effects: ir.Always(ir.Write),
	Eval:    interp.Do(runPrint),
}

func runPrint(x interp.Step) {
	text := execute.Punctuation(PunctuationOf(x.Op))
	if x.Op.Attr("stringLiteral") != nil {
		text = x.Op.Str("stringLiteral")
	} else if x.Op.NumOperands() > 0 {
		text = execute.Printed(x.Machine, x.In(0), x.Op.Operand(0).Type()) + text
	}
	_, _ = io.WriteString(x.Stdout(), text)
}

// NewPrint builds a Print of a value and a newline. It panics unless that is a number or a vector.
func NewPrint(b *ir.Builder, value *ir.Value) *ir.Op {
	return ir.Must(b.Draft(Print).Operand("source", value).Build())
}

// NewPunctuation builds a Print of a punctuation, such as "comma", after the value unless that is nil.
func NewPunctuation(b *ir.Builder, value *ir.Value, name string) {
	n, _ := punctuation.Value(name)
	spec := ir.Spec{Attrs: []ir.NamedAttr{ir.Named("punctuation", punctuation.Attr(n))}}
	if value != nil {
		spec.Operands = []*ir.Value{value}
	}
	b.CreateChecked(Print, spec)
}

// PunctuationOf returns the name of what a Print writes after its value.
func PunctuationOf(op *ir.Op) string { return punctuation.Name(op.Int("punctuation")) }
