package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Hooks is the value of OpDef.Syntax: the code for what an assembly format cannot say.
type Hooks struct {
	// Parse and Print are for an operation with no format. Both start just after its name.
	Parse func(p *OpParser)
	Print func(p *Printer, op *ir.Op)

	Directives []*Directive // what custom<Name>(...) in its format refers to
}

// IsOpSyntax implements [ir.OpSyntax].
func (*Hooks) IsOpSyntax() {}

// Directives returns the hooks of an operation whose format has these custom directives.
func Directives(directives ...*Directive) *Hooks { return &Hooks{Directives: directives} }

// Directive is an irregular part of a format. Its hooks get the slot names of its arguments, so
// custom<X>($a, type($a), ref($b), "text") gives a, a, b and text. As the first element of an
// optional group, Parse declines by reading nothing.
type Directive struct {
	Name  string
	Parse func(p *OpParser, args []string)
	Print func(p *Printer, op *ir.Op, args []string)
}

type elementKind uint8

const (
	literalElement    elementKind = iota
	flagElement                   // a unit attribute that the presence of its group stands for
	whitespaceElement             // text is "", " " or "\n"
	partElement                   // $name, or operands, results, regions or successors
	typeElement
	functionalElement
	attrDictElement // text is what goes before the brace
	propDictElement
	customElement
	groupElement
	oilistElement // each child is a group that starts with its keyword
)

// element is a node of an assembly format.
type element struct {
	kind      elementKind
	text      string
	part      ir.Part // Index is everyPart for "operands" and the like
	children  []*element
	otherwise []*element // of a group
	anchor    *element   // of a group; nil in an oilist, where any child counts
	directive *Directive
	args      []string
	qualified bool
	ref       bool // it was parsed earlier, and is only looked at here
	space     bool // a space is printed before it
}

const everyPart = -1

// format is a compiled assembly format.
type format struct {
	elements []*element
	steps    []ir.TypeStep // give the types that it leaves out
	written  []bool        // for each declared attribute, whether attr-dict leaves it out
	infer    bool          // the definition's Infer hook gives the result types
	propDict bool
}

func formatOf(def *ir.OpDef) *format {
	return ir.DefMemo(def, func(def *ir.OpDef) *format { return ir.Must(compileFormat(def)) })
}

// CheckFormat returns what is wrong with a definition's format, which is otherwise found, with a
// panic, when the operation is first parsed or printed.
func CheckFormat(def *ir.OpDef) error {
	if def.Format == "" {
		return nil
	}
	_, err := compileFormat(def)
	return err
}

type formatReader struct {
	def   *ir.OpDef
	rest  string
	err   error
	bound []ir.Part // the parts that the format parses
	typed []ir.Part // and those whose types it parses
	every bool      // it says "operands", so their groups' sizes stay in the dictionary
	format
}

func compileFormat(def *ir.OpDef) (*format, error) {
	def.Load()
	r := &formatReader{def: def, rest: def.Format}
	r.elements, _ = r.sequence()
	if r.rest != "" {
		r.fail("unexpected %q", r.rest)
	}
	r.resolve()
	if r.err != nil {
		return nil, fmt.Errorf("the format of '%s': %w", def.Name, r.err)
	}
	(&spacing{wantSpace: true}).plan(r.elements)
	return &r.format, nil
}

func (r *formatReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	r.rest = ""
}

func (r *formatReader) at(chars string) bool {
	r.rest = strings.TrimLeft(r.rest, " \t\n")
	return r.rest != "" && strings.Contains(chars, r.rest[:1])
}

func (r *formatReader) accept(char string) bool {
	found := r.at(char)
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

func (r *formatReader) expect(char string) {
	if !r.accept(char) {
		r.fail("expected %q at %q", char, r.rest)
	}
}

func (r *formatReader) word() string {
	after := strings.TrimLeft(r.rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")
	word := r.rest[:len(r.rest)-len(after)]
	r.rest = after
	return word
}

func (r *formatReader) until(quote string) (text string) {
	text, r.rest, _ = strings.Cut(r.rest, quote)
	return text
}

// sequence reads elements up to a closing token, and returns the one that is marked with ^.
func (r *formatReader) sequence() (elements []*element, anchor *element) {
	for !r.at(")|") && r.rest != "" {
		e := r.element(false)
		if len(elements) > 0 && e.kind == partElement && e.part.Kind == ir.AttrPart &&
			r.def.Attrs[e.part.Index].Kind.Form == ir.UnitForm {
			e.kind = flagElement
		}
		elements = append(elements, e)
		if r.accept("^") {
			anchor = e
		}
	}
	return elements, anchor
}

// element reads one element. Within type(...) and ref(...), a name does not parse its part.
func (r *formatReader) element(mention bool) *element {
	switch {
	case r.accept("`"):
		text := strings.ReplaceAll(r.until("`"), `\n`, "\n")
		if strings.TrimSpace(text) == "" {
			return &element{kind: whitespaceElement, text: text}
		}
		return &element{kind: literalElement, text: text}
	case r.accept(`"`):
		return &element{kind: literalElement, text: r.until(`"`)}
	case r.accept("$"):
		name := r.word()
		part, ok := r.def.Part(name)
		if !ok {
			r.fail("there is no $%s", name)
		}
		return r.partElement(name, part, mention)
	case r.accept("("):
		return r.group()
	}
	return r.directive(r.word(), mention)
}

func (r *formatReader) partElement(name string, part ir.Part, mention bool) *element {
	if !mention {
		r.bound = append(r.bound, part)
	}
	return &element{kind: partElement, text: name, part: part}
}

func (r *formatReader) group() *element {
	e := &element{kind: groupElement}
	e.children, e.anchor = r.sequence()
	r.expect(")")
	if r.accept(":") {
		r.expect("(")
		var anchor *element
		if e.otherwise, anchor = r.sequence(); anchor != nil {
			e.anchor = anchor
		}
		r.expect(")")
	}
	r.expect("?")
	if e.anchor == nil || len(e.children) == 0 {
		r.fail("an optional group needs an anchor")
	}
	return e
}

func (r *formatReader) arguments(mention bool, want int) []*element {
	var args []*element
	for r.expect("("); !r.accept(")") && r.err == nil; r.accept(",") {
		args = append(args, r.element(mention))
	}
	if want > 0 && len(args) != want {
		r.fail("expected %d arguments before %q", want, r.rest)
		return slices.Repeat([]*element{{}}, want)
	}
	return args
}

func (r *formatReader) directive(name string, mention bool) *element {
	switch name {
	case "operands":
		r.every = r.every || !mention
		return r.partElement(name, ir.Part{Kind: ir.OperandPart, Index: everyPart}, mention)
	case "results":
		return r.partElement(name, ir.Part{Kind: ir.ResultPart, Index: everyPart}, mention)
	case "regions":
		return r.partElement(name, ir.Part{Kind: ir.RegionPart, Index: everyPart}, mention)
	case "successors":
		return r.partElement(name, ir.Part{Kind: ir.SuccessorPart, Index: everyPart}, mention)
	case "attr-dict":
		return &element{kind: attrDictElement, text: " "}
	case "attr-dict-with-keyword":
		return &element{kind: attrDictElement, text: " attributes "}
	case "prop-dict":
		r.propDict = true
		return &element{kind: propDictElement}
	case "type":
		return r.typeOf(r.arguments(true, 1)[0])
	case "functional-type":
		args := r.arguments(true, 2)
		return &element{kind: functionalElement, children: []*element{r.typeOf(args[0]), r.typeOf(args[1])}}
	case "qualified":
		e := r.arguments(mention, 1)[0]
		e.qualified = true
		return e
	case "ref":
		e := r.arguments(true, 1)[0]
		e.ref = true
		return e
	case "custom":
		return r.custom()
	case "oilist":
		return r.oilist()
	}
	r.fail("unknown directive %q before %q", name, r.rest)
	return &element{}
}

func (r *formatReader) typeOf(of *element) *element {
	r.typed = append(r.typed, of.part)
	return &element{kind: typeElement, text: of.text, part: of.part, qualified: of.qualified}
}

func (r *formatReader) custom() *element {
	r.expect("<")
	name := r.word()
	r.expect(">")
	e := &element{kind: customElement, children: r.arguments(false, 0)}
	for _, arg := range e.children {
		e.args = append(e.args, arg.text)
	}
	if hooks, ok := r.def.Syntax.(*Hooks); ok {
		for _, d := range hooks.Directives {
			if d.Name == name {
				e.directive = d
				return e
			}
		}
	}
	r.fail("its Syntax has no directive %s", name)
	return e
}

func (r *formatReader) oilist() *element {
	e := &element{kind: oilistElement}
	for r.expect("("); !r.accept(")") && r.err == nil; r.accept("|") {
		clause, _ := r.sequence()
		e.children = append(e.children, &element{kind: groupElement, children: clause})
	}
	return e
}

// resolve works out the types and attributes that the format's text leaves out.
func (r *formatReader) resolve() {
	def := r.def
	covers := func(parts []ir.Part, p ir.Part) bool {
		return slices.Contains(parts, p) || slices.Contains(parts, ir.Part{Kind: p.Kind, Index: everyPart})
	}
	var known []ir.Part
	for i, attr := range def.Attrs {
		part := ir.Part{Kind: ir.AttrPart, Index: i}
		known = append(known, part)
		r.written = append(r.written, slices.Contains(r.bound, part) ||
			attr.Name == ir.OperandSizesAttr && !r.every || attr.Name == ir.ResultSizesAttr ||
			slices.ContainsFunc(def.Operands, func(s ir.Slot) bool { return s.Sizes == attr.Name }))
	}
	for _, part := range def.ValueParts() {
		if covers(r.typed, part) {
			known = append(known, part)
		}
	}
	r.steps = def.PlanTypes(known)
	for _, part := range def.ValueParts() {
		name := def.Slot(part).Name
		switch {
		case part.Kind == ir.OperandPart && !covers(r.bound, part):
			r.fail("it does not parse $%s", name)
		case slices.Contains(known, part), slices.ContainsFunc(r.steps, func(s ir.TypeStep) bool { return s.To == part }):
		case part.Kind == ir.ResultPart && def.Infer != nil:
			r.infer = true
		default:
			r.fail("nothing gives the type of $%s", name)
		}
	}
}

// spacing decides where spaces go. As in MLIR, that depends on the format alone and not on which
// optional groups are printed.
type spacing struct{ wantSpace, afterPunctuation bool }

func (s *spacing) plan(elements []*element) {
	for _, e := range elements {
		switch e.kind {
		case literalElement:
			e.space = s.wantSpace && s.spaceBefore(e.text)
			s.wantSpace = len(e.text) != 1 || !strings.Contains("<({[", e.text)
			s.afterPunctuation = !ir.IsKeyword(e.text[:1])
		case whitespaceElement:
			if e.text != "\n" {
				s.wantSpace, s.afterPunctuation = false, e.text == ""
			}
		case flagElement:
		case groupElement, oilistElement:
			s.plan(e.children)
			s.plan(e.otherwise)
		case attrDictElement, propDictElement:
			s.afterPunctuation = false
		default:
			e.space = s.wantSpace || !s.afterPunctuation
			s.wantSpace, s.afterPunctuation = true, false
		}
	}
}

func (s *spacing) spaceBefore(literal string) bool {
	switch {
	case len(literal) != 1:
		return true
	case s.afterPunctuation:
		return !strings.Contains(">)}],", literal)
	}
	return !strings.Contains("<>(){}[],", literal)
}
