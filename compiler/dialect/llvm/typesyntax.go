package llvm

import (
	"math"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Print writes the full form.
func (t *KeywordType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// Print writes the full form.
func (t *PointerType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// Print writes the full form.
func (t *ArrayType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// Print writes the full form.
func (t *StructType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// Print writes the full form.
func (t *FunctionType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// Print writes the full form.
func (t *TargetType) Print(w *ir.Writer) { t.printBare(w.Str("!llvm.")) }

// printNested writes a type inside one of this dialect's, where the prefix is left out.
func printNested(w *ir.Writer, t ir.Type) {
	if own, ok := t.(ownType); ok && t != PPCFP128 && IsCompatible(t) {
		own.printBare(w)
	} else {
		w.Type(t)
	}
}

func printNestedList(w *ir.Writer, types []ir.Type) {
	for i, t := range types {
		printNested(w.Comma(i), t)
	}
}

func (t *KeywordType) printBare(w *ir.Writer) { w.Str(t.Name) }

func (t *PointerType) printBare(w *ir.Writer) { t.PrintStripped(w.Str("ptr")) }

// PrintStripped writes the address space, unless it is 0.
func (t *PointerType) PrintStripped(w *ir.Writer) {
	if t.Space != 0 {
		w.Byte('<').Int(int64(t.Space)).Byte('>')
	}
}

func (t *ArrayType) printBare(w *ir.Writer) {
	w.Buf = strconv.AppendUint(w.Str("array<").Buf, t.Len, 10)
	printNested(w.Str(" x "), t.Elem)
	w.Byte('>')
}

func (t *StructType) printBare(w *ir.Writer) {
	w.Str("struct<")
	switch t.Kind {
	case Enclosing:
		w.Quoted(t.Name).Byte('>')
		return
	case Opaque:
		w.Quoted(t.Name).Str(", opaque>")
		return
	case Identified:
		w.Quoted(t.Name).Str(", ")
	}
	if t.Packed {
		w.Str("packed ")
	}
	w.Byte('(')
	for i, field := range t.Fields.All() {
		// A reference to this struct is as foreign as the struct is.
		if self, ok := field.(*StructType); ok && self.Kind == Enclosing && self.Name == t.Name && !IsCompatible(t) {
			w.Comma(i).Type(field)
		} else {
			printNested(w.Comma(i), field)
		}
	}
	w.Str(")>")
}

func (t *FunctionType) printBare(w *ir.Writer) {
	printNested(w.Str("func<"), t.Result)
	printNestedList(w.Str(" ("), t.Params.Slice())
	if t.Variadic {
		w.Comma(t.Params.Len()).Str("...")
	}
	w.Str(")>")
}

func (t *TargetType) printBare(w *ir.Writer) {
	w.Str("target<").Quoted(t.Name)
	for _, param := range t.Types.All() {
		w.Str(", ").Type(param)
	}
	for _, n := range t.Ints.All() {
		w.Str(", ").Int(n)
	}
	w.Byte('>')
}

func parseNested(p *syntax.Parser) ir.Type {
	if t := p.OptionalType(); t != nil {
		return t
	}
	return parseKeywordType(p)
}

func parseKeywordType(p *syntax.Parser) (t ir.Type) {
	pos := p.Pos()
	if p.OptionalType() != nil {
		p.Fail(pos, "unexpected type, expected keyword")
	}
	name := p.Keyword()
	for _, simple := range [...]*KeywordType{Void, Token, Label, Metadata, X86AMX} {
		if name == simple.Name {
			return simple
		}
	}
	p.Nested(func() {
		switch name {
		case PPCFP128.Name:
			t = PPCFP128
		case "ptr":
			t = parsePointer(p)
		case "array":
			t = parseArray(p)
		case "struct":
			t = parseStruct(p)
		case "func":
			t = parseFunctionType(p)
		case "target":
			t = parseTarget(p)
		default:
			p.Fail(pos, "unknown LLVM type: %s", name)
		}
	})
	return t
}

func parsePointer(p *syntax.Parser) ir.Type {
	var space int64
	if p.Accept("<") {
		record.Parameter(p, "LLVMPointerType", "addressSpace", "unsigned", func() { space = p.IntIn(0, math.MaxUint32) })
		p.Expect(">")
	}
	return Pointer(uint32(space))
}

func parseArray(p *syntax.Parser) ir.Type {
	pos := p.Pos()
	p.Expect("<")
	var n uint64
	record.Parameter(p, "LLVMArrayType", "numElements", "uint64_t", func() { n = p.Bits(64).Uint64() })
	p.Expect("x")
	elem := parseNested(p)
	p.Expect(">")
	t, err := Array(n, elem)
	p.Check(pos, err)
	return t
}

func parseFunctionType(p *syntax.Parser) ir.Type {
	pos := p.Pos()
	p.Expect("<")
	returns := parseNested(p)
	var params []ir.Type
	variadic := false
	p.Expect("(")
	for more := !p.At(")"); more; more = !variadic && p.Accept(",") {
		variadic = p.Accept("...")
		if !variadic {
			params = append(params, parseNested(p))
		}
	}
	p.Expect(")")
	p.Expect(">")
	t, err := Function(returns, params, variadic)
	p.Check(pos, err)
	return t
}

func parseTarget(p *syntax.Parser) ir.Type {
	var name string
	var types []ir.Type
	var ints []int64
	p.Expect("<")
	record.Parameter(p, "LLVMTargetExtType", "extTypeName", "::llvm::StringRef", func() { name = p.String() })
	for p.Accept(",") {
		if p.AtInt() {
			ints = append(ints, p.IntIn(0, math.MaxUint32))
		} else if len(ints) > 0 || !p.Try(func() { types = append(types, parseNested(p)) }) {
			p.Fail(p.Pos(), "failed to parse parameter list for target extension type")
		}
	}
	p.Expect(">")
	return Target(name, types, ints)
}

// structNames is what a file has said about identified structs.
type structNames struct {
	open    []string // those whose bodies are being read
	defined map[string]*StructType
}

func parseStruct(p *syntax.Parser) ir.Type {
	start := p.Pos()
	p.Expect("<")
	kind, names := Literal, (*structNames)(nil)
	name, identified := p.OptionalString()
	if pos := p.Pos(); identified {
		kind = Identified
		names = syntax.State[structNames](p)
		if p.Accept(">") {
			if !slices.Contains(names.open, name) {
				p.Fail(pos, "struct without a body only allowed in a recursive struct")
			}
			return ir.Must(NewStruct(Enclosing, name, false, nil))
		}
		p.Expect(",")
	}
	pos := p.Pos()
	if p.Accept("opaque") {
		if !identified {
			p.Fail(pos, "only identified structs can be opaque")
		}
		p.Expect(">")
		return names.define(p, pos, ir.Must(NewStruct(Opaque, name, false, nil)), "redeclaring defined struct as opaque")
	}
	if identified {
		if slices.Contains(names.open, name) {
			p.Fail(pos, "identifier already used for an enclosing struct")
		}
		names.open = append(names.open, name)
		defer func() { names.open = names.open[:len(names.open)-1] }()
	}
	packed := p.Accept("packed")
	p.Expect("(")
	if !p.At(")") {
		pos = p.Pos()
	}
	var fields []ir.Type
	for more := !p.At(")"); more; more = p.Accept(",") {
		fields = append(fields, parseNested(p))
	}
	p.Expect(")")
	p.Expect(">")
	t, err := NewStruct(kind, name, packed, fields)
	if !identified {
		p.Check(start, err)
		return t
	}
	p.Check(pos, err)
	return names.define(p, pos, t, "identified type already used with a different body")
}

func (n *structNames) define(p *syntax.Parser, pos syntax.Pos, t *StructType, conflict string) ir.Type {
	if earlier := n.defined[t.Name]; earlier != nil && (earlier.Kind != t.Kind || !sameBody(earlier, t)) {
		p.Fail(pos, "%s", conflict)
	}
	if n.defined == nil {
		n.defined = map[string]*StructType{}
	}
	n.defined[t.Name] = t
	return t
}

func sameBody(a, b *StructType) bool {
	return a.Packed == b.Packed && slices.EqualFunc(a.Fields.Slice(), b.Fields.Slice(), sameByName)
}

// sameByName compares identified structs by name: in a cycle of them, which one is spelled out
// depends on where the text starts.
func sameByName(a, b ir.Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *ArrayType:
		b, ok := b.(*ArrayType)
		return ok && a.Len == b.Len && sameByName(a.Elem, b.Elem)
	case *StructType:
		b, ok := b.(*StructType)
		return ok && (a.Kind == Literal) == (b.Kind == Literal) && a.Name == b.Name && (a.Kind != Literal || sameBody(a, b))
	}
	return false
}
