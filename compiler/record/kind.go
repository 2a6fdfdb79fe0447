package record

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Kind says what a field holds, and how that is written. Every value is kept as an attribute:
// numbers, booleans and enumerations as i64 integers, and lists as arrays.
type Kind struct {
	// Parse consumes a value. Earlier has the fields that have been read so far.
	Parse func(p *syntax.Parser, earlier []ir.Attr) ir.Attr
	Print func(w *ir.Writer, value ir.Attr)
	Holds func(value ir.Attr) bool // if set, what a constructor accepts
	Enum  *ir.Enum                 // of an enumeration
	Class string                   // its name in the error that [Def.Class] asks for
}

// Called returns a copy of the kind with that [Kind.Class].
func (k Kind) Called(class string) *Kind {
	k.Class = class
	return &k
}

// Int returns the value that a field keeps for a number, a boolean or an enumeration.
func Int(n int64) ir.Attr { return ir.IntOf(ir.I64, n) }

func isInt(value ir.Attr) bool {
	n, ok := value.(*ir.IntAttr)
	return ok && n.Type() == ir.I64
}

// The kinds that need no argument.
var (
	// Int64 is a signed number.
	Int64 = &Kind{
		Class: "int64_t",
		Holds: isInt,
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.NewInt(ir.I64, p.Bits(64)) },
		Print: func(w *ir.Writer, value ir.Attr) { w.Int(value.(*ir.IntAttr).Int64()) },
	}
	// Bool is true or false.
	Bool = &Kind{
		Class: "bool",
		Holds: func(value ir.Attr) bool { return value == Int(0) || value == Int(1) },
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.NewInt(ir.I64, p.Bits(1).Resize(64, false)) },
		Print: func(w *ir.Writer, value ir.Attr) { w.Bool(value != Int(0)) },
	}
	// String is a string in quotes.
	String = &Kind{
		Class: "StringRef",
		Holds: func(value ir.Attr) bool { return ir.Is[*ir.StringAttr](value) },
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.Str(p.String()) },
		Print: printAttr,
	}
	// AnyType is a type, which a constructor takes as [ir.TypeOf] it.
	AnyType = &Kind{
		Class: "Type",
		Holds: func(value ir.Attr) bool { return ir.Is[*ir.TypeAttr](value) },
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.TypeOf(p.Type()) },
		Print: printAttr,
	}
)

func printAttr(w *ir.Writer, value ir.Attr) { w.Attr(value) }

// Unsigned returns the kind of numbers of up to 64 bits that print without a sign.
func Unsigned(bits int) *Kind {
	return &Kind{
		Class: "unsigned",
		Holds: isInt,
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.NewInt(ir.I64, p.Bits(bits).Resize(64, false)) },
		Print: func(w *ir.Writer, value ir.Attr) { w.Str(value.(*ir.IntAttr).Value.Text(false)) },
	}
}

// Range returns the kind of the numbers from lowest to highest.
func Range(lowest, highest int64) *Kind {
	return &Kind{
		Class: "int",
		Holds: func(value ir.Attr) bool {
			n, _ := ir.IntValue(value)
			return isInt(value) && lowest <= n && n <= highest
		},
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return Int(p.IntIn(lowest, highest)) },
		Print: Int64.Print,
	}
}

// Keyword returns the kind of an enumeration whose values are written as their names.
func Keyword(e *ir.Enum) *Kind {
	return &Kind{
		Class: e.Class,
		Enum:  e,
		Holds: isInt,
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return Int(p.EnumValue(e)) },
		Print: func(w *ir.Writer, value ir.Attr) { w.Str(e.Name(value.(*ir.IntAttr).Int64())) },
	}
}

// Full returns the kind of a field that is an attribute, written in full.
func Full(kind *ir.AttrKind) *Kind {
	return &Kind{
		Class: "Attribute",
		Holds: kind.Stores,
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return p.AttrOfKind(kind, "value") },
		Print: printAttr,
	}
}

// Stripped returns the kind of a field that is an attribute, written without its name.
func Stripped(kind *ir.AttrKind) *Kind {
	k := Full(kind)
	k.Print = func(w *ir.Writer, value ir.Attr) { w.Stripped(value) }
	return k
}

// List returns the kind of lists with commas. Brackets is "[]", "{}", "()" or "" for none.
func List(element *Kind, brackets string) *Kind {
	delimiter, before, after := syntax.Bare, "", ""
	if brackets != "" {
		delimiter = map[string]syntax.Delimiter{"[]": syntax.Squares, "{}": syntax.Braces, "()": syntax.Parens}[brackets]
		before, after = brackets[:1], brackets[1:]
	}
	return &Kind{
		Class: "::llvm::ArrayRef<" + element.Class + ">",
		Holds: func(value ir.Attr) bool {
			isForeign := func(a ir.Attr) bool { return element.Holds != nil && !element.Holds(a) }
			return ir.Is[*ir.ArrayAttr](value) && !slices.ContainsFunc(elements(value), isForeign)
		},
		Parse: func(p *syntax.Parser, earlier []ir.Attr) ir.Attr {
			var list []ir.Attr
			p.List(delimiter, func() { list = append(list, element.Parse(p, earlier)) })
			return ir.Array(list...)
		},
		Print: func(w *ir.Writer, value ir.Attr) {
			w.Str(before)
			for i, each := range elements(value) {
				element.Print(w.Comma(i), each)
			}
			w.Str(after)
		},
	}
}
