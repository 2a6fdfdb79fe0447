package syntax

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func (p *Printer) elements(op *ir.Op, elements []*element) {
	for _, e := range elements {
		if e.space {
			p.Byte(' ')
		}
		switch e.kind {
		case literalElement:
			p.Str(e.text)
		case whitespaceElement:
			if e.text == "\n" {
				p.Newline()
			} else {
				p.Str(e.text)
			}
		case partElement:
			p.part(op, e)
		case typeElement:
			p.partTypes(op, e)
		case functionalElement:
			p.Signature(appendPartTypes(nil, op, e.children[0].part), appendPartTypes(nil, op, e.children[1].part))
		case attrDictElement:
			p.formatAttrDict(op, e.text)
		case propDictElement:
			if props := unwrittenProps(nil, op); len(props) > 0 {
				p.Str(" <").Dict(props).Byte('>')
			}
		case customElement:
			e.directive.Print(p, op, e.args)
		case groupElement:
			if e.taken(op) {
				p.elements(op, e.children)
			} else {
				p.elements(op, e.otherwise)
			}
		case oilistElement:
			p.elements(op, e.children)
		}
	}
}

// taken reports whether a group prints its first branch.
func (e *element) taken(op *ir.Op) bool {
	if e.anchor == nil {
		return e.present(op)
	}
	return e.anchor.present(op) != slices.Contains(e.otherwise, e.anchor)
}

// present reports whether the operation has anything for the element to print.
func (e *element) present(op *ir.Op) bool {
	switch e.kind {
	case functionalElement:
		return e.children[0].present(op)
	case customElement, groupElement:
		return slices.ContainsFunc(e.children, func(child *element) bool { return !child.ref && child.present(op) })
	case partElement, flagElement, typeElement:
	default:
		return false
	}
	i := e.part.Index
	switch e.part.Kind {
	case ir.AttrPart:
		return op.Props()[i] != nil && op.Props()[i] != op.Def.DefaultAt(i)
	case ir.RegionPart:
		i = max(i, 0)
		return i < len(op.Regions()) && (op.Def.Regions[i].Variadic || !op.Region(i).Empty())
	case ir.SuccessorPart:
		return max(i, 0) < op.NumSuccessors()
	}
	_, n := spanOf(op, e.part)
	return n > 0
}

func spanOf(op *ir.Op, part ir.Part) (start, n int) {
	switch {
	case part.Kind == ir.OperandPart && part.Index == everyPart:
		return 0, op.NumOperands()
	case part.Kind == ir.OperandPart:
		return op.Span(part.Index)
	case part.Index == everyPart:
		return 0, op.NumResults()
	}
	return op.ResultSpan(part.Index)
}

func appendPartTypes(types []ir.Type, op *ir.Op, part ir.Part) []ir.Type {
	start, n := spanOf(op, part)
	for i := start; i < start+n; i++ {
		if part.Kind == ir.OperandPart {
			types = append(types, op.Operand(i).Type())
		} else {
			types = append(types, op.Result(i).Type())
		}
	}
	return types
}

// slotOf returns the declaration of an element's operand or result, or nil for all of them.
func slotOf(def *ir.OpDef, e *element) *ir.Slot {
	if e.part.Index == everyPart {
		return nil
	}
	return def.Slot(e.part)
}

// strippedClass returns the mnemonic of the dialect type that a slot's type is written without.
func strippedClass(slot *ir.Slot, e *element) string {
	if slot == nil || slot.Arity != ir.Single || e.qualified || slot.Type.Class == nil {
		return ""
	}
	return dialectMnemonic(slot.Type.Class.Name)
}

// dialectMnemonic returns the name of a type or attribute, or "" if it is builtin.
func dialectMnemonic(name string) string {
	if strings.HasPrefix(name, "builtin.") {
		return ""
	}
	return name
}

func (p *Printer) partTypes(op *ir.Op, e *element) {
	var buffer [4]ir.Type
	types := appendPartTypes(buffer[:0], op, e.part)
	switch slot := slotOf(op.Def, e); {
	case slot != nil && slot.Sizes != "":
		p.lists(op.Ints(slot.Sizes), func(at, n int) { p.Types(types[at : at+n]) })
	case len(types) == 1 && strippedClass(slot, e) != "":
		p.Stripped(types[0])
	default:
		p.Types(types)
	}
}

// lists writes "(a, b), (c)".
func (p *Printer) lists(sizes []int64, list func(at, n int)) {
	at := 0
	for i, n := range sizes {
		p.Comma(i).Byte('(')
		list(at, int(n))
		p.Byte(')')
		at += int(n)
	}
}

func (p *Printer) part(op *ir.Op, e *element) {
	def, i := op.Def, e.part.Index
	switch e.part.Kind {
	case ir.OperandPart:
		start, n := spanOf(op, e.part)
		if slot := slotOf(def, e); slot != nil && slot.Sizes != "" {
			p.lists(op.Ints(slot.Sizes), func(at, n int) { p.operandRange(op, start+at, n) })
		} else {
			p.operandRange(op, start, n)
		}
	case ir.AttrPart:
		value := op.Props()[i]
		if value == nil {
			value = def.DefaultAt(i)
		}
		if e.qualified {
			p.Attr(value)
		} else if value != nil {
			p.attrOfKind(def.Attrs[i].Kind, value)
		}
	case ir.RegionPart:
		regions := op.Regions()[max(i, 0):]
		if i != everyPart && !def.Regions[i].Variadic {
			regions = regions[:1]
		}
		for at, r := range regions {
			p.Comma(at)
			p.Region(r, ShowArgs|TerminatorIf(!impliesTerminator(r)))
		}
	case ir.SuccessorPart:
		if i == everyPart || def.Successors[i].Variadic {
			p.successors(op, max(i, 0))
		} else {
			p.Block(op.Successor(i))
		}
	}
}

func impliesTerminator(r *ir.Region) bool {
	if r.Parent().Def.Terminator == "" || r.Empty() {
		return false
	}
	last := r.Entry().Last()
	return last.NumOperands() == 0 && last.NumResults() == 0 && len(last.Attrs()) == 0
}

// attrOfKind writes an attribute as a format writes one of that kind.
func (p *Printer) attrOfKind(kind *ir.AttrKind, value ir.Attr) {
	switch {
	case kind.Enum != nil && kind.Enum.Mnemonic == "":
		n, _ := ir.IntValue(value)
		p.KeywordOrString(kind.Enum.Name(n))
	case kind.Form == ir.SymbolNameForm:
		p.SymbolName(value.(*ir.StringAttr).Value)
	case kind.Form == ir.ListForm:
		array := value.(*ir.DenseArrayAttr)
		p.Byte('[')
		for i := range array.Len() {
			p.Comma(i).AttrWithoutType(array.At(i))
		}
		p.Byte(']')
	case kind.Type != nil:
		p.AttrWithoutType(value)
	case dialectMnemonic(kind.Name) != "":
		p.Stripped(value)
	default:
		p.Attr(value)
	}
}

// unwrittenProps appends the declared attributes that the format has no other place for.
func unwrittenProps(attrs []ir.NamedAttr, op *ir.Op) []ir.NamedAttr {
	written := formatOf(op.Def).written
	for i, value := range op.Props() {
		if value == nil || written[i] {
			continue
		}
		if name := op.Def.Attrs[i].Name; value != op.Def.DefaultAt(i) || name == ir.OperandSizesAttr {
			attrs = append(attrs, ir.Named(name, value))
		}
	}
	return sortedByName(attrs)
}

func sortedByName(attrs []ir.NamedAttr) []ir.NamedAttr {
	if len(attrs) > 1 {
		slices.SortFunc(attrs, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	}
	return attrs
}

func (p *Printer) formatAttrDict(op *ir.Op, lead string) {
	var attrs []ir.NamedAttr
	if len(op.Props()) > 0 && !formatOf(op.Def).propDict {
		attrs = unwrittenProps(attrs, op)
	}
	attrs = append(attrs, op.Discardable().All()...)
	if len(attrs) > 0 {
		p.Str(lead).Dict(sortedByName(attrs))
	}
}
