package syntax

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func (p *OpParser) elements(elements []*element) {
	for _, e := range elements {
		p.element(e, false)
	}
}

// element reads one element. If it is optional and not there, nothing is consumed.
func (p *OpParser) element(e *element, optional bool) {
	switch e.kind {
	case literalElement:
		if !p.Accept(e.text) && !optional {
			p.Expect(e.text)
		}
	case flagElement:
		p.SetAttr(e.text, ir.Unit)
	case partElement:
		p.partElement(e, optional)
	case typeElement:
		p.typeElement(e, optional)
	case functionalElement:
		t := p.TypeOfClass(ir.FunctionClass).(*ir.FunctionType)
		inputs, results := p.slot(e.children[0].part), p.slot(e.children[1].part)
		inputs.types, results.types = append(inputs.types, t.Inputs.Slice()...), append(results.types, t.Results.Slice()...)
		inputs.written, results.written = true, true
	case attrDictElement:
		p.formatAttrDict(e.text != " ")
	case propDictElement:
		p.Properties()
	case customElement:
		e.directive.Parse(p, e.args)
	case groupElement:
		if !p.group(e) {
			p.elements(e.otherwise)
		}
	case oilistElement:
		p.oilist(e.children)
	}
}

// group reads a group's first branch if its first element is there.
func (p *OpParser) group(e *element) bool {
	first := slices.IndexFunc(e.children, func(child *element) bool { return child.kind != whitespaceElement })
	start := p.Pos()
	p.element(e.children[first], true)
	if p.Pos() == start {
		return false
	}
	p.elements(e.children[first+1:])
	return true
}

func (p *OpParser) oilist(clauses []*element) {
	var seen uint64
	for {
		i := slices.IndexFunc(clauses, func(clause *element) bool { return p.At(clause.children[0].text) })
		if i < 0 {
			return
		}
		if seen&(1<<i) != 0 {
			p.Fail(p.NamePos, "`%s` clause can appear at most once in the expansion of the oilist directive", p.tok.Text)
		}
		seen |= 1 << i
		p.group(clauses[i])
	}
}

func (p *OpParser) formatAttrDict(keyword bool) {
	pos, earlier := p.Pos(), len(p.attrs)
	if keyword {
		p.AttrDictWithKeyword()
	} else {
		p.AttrDict()
	}
	if err := checkDeclaredAttrs(p.Def, p.attrs[earlier:]); err != nil {
		p.Fail(pos, "'%s' op %v", p.Def.Name, err)
	}
}

func (p *OpParser) partElement(e *element, optional bool) {
	def, i := p.Def, e.part.Index
	switch e.part.Kind {
	case ir.OperandPart:
		p.operandElement(e)
	case ir.AttrPart:
		kind := def.Attrs[i].Kind
		if e.qualified && kind.Enum == nil {
			kind = ir.AnyKind
		}
		p.SetAttr(e.text, p.attrOfKind(kind, e.text, optional))
	case ir.RegionPart:
		many := i == everyPart || def.Regions[i].Variadic
		if (optional || many) && !p.At("{") {
			return
		}
		for i = max(i, 0); ; i = min(i+1, len(def.Regions)-1) {
			p.setRegion(i, p.Region(nil))
			if !many || !p.Accept(",") {
				return
			}
		}
	case ir.SuccessorPart:
		if i != everyPart && !def.Successors[i].Variadic {
			p.AddSuccessors(p.Successor())
		} else if p.tok.Kind == BlockIdent {
			p.List(Bare, func() { p.AddSuccessors(p.Successor()) })
		}
	}
}

func (p *OpParser) operandElement(e *element) {
	s := p.slot(e.part)
	s.pos = p.Pos()
	switch slot := slotOf(p.Def, e); {
	case slot != nil && slot.Sizes != "":
		var sizes []int64
		p.lists(func() {
			before := len(s.refs)
			s.refs = p.appendOperands(s.refs, Bare)
			sizes = append(sizes, int64(len(s.refs)-before))
		})
		p.SetAttr(slot.Sizes, ir.I32Array(sizes))
	case slot == nil || slot.Arity == ir.Variadic:
		s.refs = p.appendOperands(s.refs, Bare)
	case slot.Arity == ir.Single || p.AtOperand() && !p.atNextOp():
		s.refs = append(s.refs, p.Operand())
	}
}

// lists consumes "(...), (...)", which may be empty.
func (p *OpParser) lists(list func()) {
	for more := true; more && p.Accept("("); more = p.Accept(",") {
		list()
		p.Expect(")")
	}
}

func (p *OpParser) typeElement(e *element, optional bool) {
	s := p.slot(e.part)
	switch slot := slotOf(p.Def, e); {
	case slot != nil && slot.Sizes != "":
		p.lists(func() {
			if !p.At(")") {
				s.types = p.typeList(s.types, Bare, "")
			}
		})
	case slot == nil || slot.Arity == ir.Variadic:
		for t := p.firstType(optional); t != nil; t = p.Type() {
			s.types = append(s.types, t)
			if !p.Accept(",") {
				break
			}
		}
	case slot.Arity == ir.ZeroOrOne && (slot.Type.Class == nil || dialectMnemonic(slot.Type.Class.Name) == "" || !p.At("<")):
		if t := p.OptionalType(); t != nil {
			s.types = append(s.types, t)
		}
	case e.qualified || slot.Type.Class == nil:
		s.types = append(s.types, p.Type())
	default:
		s.types = append(s.types, p.TypeOfClass(slot.Type.Class))
	}
}

func (p *Parser) firstType(optional bool) ir.Type {
	if optional {
		return p.OptionalType()
	}
	return p.Type()
}

// TypeOfClass consumes a type that must be of the class. A dialect's may be stripped.
func (p *Parser) TypeOfClass(class *ir.TypeClass) (t ir.Type) {
	pos := p.Pos()
	if name := dialectMnemonic(class.Name); name != "" {
		t = p.strippedType(name)
	} else {
		t = p.Type()
	}
	switch {
	case class.Is(t):
	case class.Name == "":
		p.Fail(pos, "invalid kind of type specified")
	default:
		p.Fail(pos, "invalid kind of type specified: expected %s, but found '%v'", class.Name, t)
	}
	return t
}

// AttrOfKind consumes an attribute as a format writes one of that kind. Name is for errors.
func (p *Parser) AttrOfKind(kind *ir.AttrKind, name string) ir.Attr {
	return p.attrOfKind(kind, name, false)
}

func (p *Parser) attrOfKind(kind *ir.AttrKind, name string, optional bool) (a ir.Attr) {
	pos := p.Pos()
	switch {
	case kind.Enum != nil && kind.Enum.Mnemonic == "":
		return p.enumKeyword(kind.Enum, name, optional)
	case optional && !p.atAttrOfKind(kind):
		return nil
	case kind.Form == ir.SymbolNameForm:
		return ir.Str(p.SymbolName())
	case kind.Form == ir.ListForm && p.tok.Kind != HashIdent:
		return p.StrippedArray(kind.Type)
	case dialectMnemonic(kind.Name) != "":
		a = p.strippedAttr(kind.Name, kind.Type)
	case optional:
		a = p.OptionalAttr(kind.Type)
		if a == nil {
			return nil
		}
	default:
		a = p.AttrOfType(kind.Type)
	}
	if !kind.Stores(a) {
		p.Fail(pos, "invalid kind of attribute specified")
	}
	return a
}

// atAttrOfKind reports whether an optional attribute of the kind may start here.
func (p *Parser) atAttrOfKind(kind *ir.AttrKind) bool {
	switch {
	case kind.Form == ir.SymbolNameForm, kind == ir.SymbolRefKind:
		return p.tok.Kind == AtIdent
	case kind.Form == ir.ListForm, kind.Name == ir.ArrayKind.Name:
		return p.At("[")
	case kind.Name == ir.StringKind.Name:
		return p.tok.Kind == StringLit
	case kind.Enum != nil && kind.Enum.Bare:
		_, isCase := kind.Enum.Value(p.tok.Text)
		return isCase || p.tok.Kind == HashIdent
	case dialectMnemonic(kind.Name) != "":
		return p.At("<") || p.tok.Kind == HashIdent
	}
	return !p.At("{") || kind == ir.DictKind
}
