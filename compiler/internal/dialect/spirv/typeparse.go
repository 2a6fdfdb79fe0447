package spirv

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func parseType(p *syntax.Parser) ir.Type {
	start := p.Pos()
	var parse func(*syntax.Parser, syntax.Pos) ir.Type
	switch keyword := p.Keyword(); keyword {
	case "array":
		parse = parseArray
	case "rtarray":
		parse = func(p *syntax.Parser, _ syntax.Pos) ir.Type { return RuntimeArray(parseElem(p), parseStride(p)) }
	case "ptr":
		parse = parsePointer
	case "struct":
		parse = parseStruct
	case "matrix":
		parse = parseMatrix
	case "coopmatrix":
		parse = parseCoopMatrix
	case "image":
		parse = parseImage
	case "sampled_image":
		parse = parseSampledImage
	default:
		p.Fail(start, "unknown SPIR-V type: %s", keyword)
	}
	p.Expect("<")
	t := parse(p, start)
	p.Expect(">")
	return t
}

func parseElem(p *syntax.Parser) ir.Type {
	pos, t := p.Pos(), p.Type()
	p.Check(pos, checkElem(t))
	return t
}

// parseCase reads the name of a case. Complaint is the error for any other name.
func parseCase(p *syntax.Parser, class, complaint string) int64 {
	pos, name := p.Pos(), p.Keyword()
	value, ok := Enum(class).Value(name)
	if !ok {
		p.Fail(pos, complaint, name)
	}
	return value
}

const unknownAttribute = "unknown attribute: '%s'"

func parseStride(p *syntax.Parser) int64 {
	if !p.Accept(",") {
		return 0
	}
	p.Expect("stride")
	p.Expect("=")
	pos, stride := p.Pos(), p.IntIn(0, maxWord)
	if stride == 0 {
		p.Fail(pos, "ArrayStride must be greater than zero")
	}
	return stride
}

func parseArray(p *syntax.Parser, _ syntax.Pos) ir.Type {
	pos, dims := p.Pos(), p.Dimensions(false)
	if len(dims) != 1 {
		p.Fail(pos, "expected single integer for array element count")
	}
	t, err := Array(parseElem(p), dims[0], parseStride(p))
	p.Check(pos, err)
	return t
}

func parsePointer(p *syntax.Parser, _ syntax.Pos) ir.Type {
	t := parseElem(p)
	comma := p.Pos()
	p.Expect(",")
	name := p.Keyword()
	storage, ok := storageClasses.Value(name)
	if !ok {
		p.Fail(comma, "unknown storage class: %s", name)
	}
	return Pointer(t, StorageClass(storage))
}

func parseMatrix(p *syntax.Parser, _ syntax.Pos) ir.Type {
	pos, dims := p.Pos(), p.Dimensions(false)
	if len(dims) != 1 {
		p.Fail(pos, "expected single unsigned integer for number of columns")
	}
	if dims[0] >= 2 && dims[0] <= 4 {
		pos = p.Pos()
	}
	t, err := Matrix(p.Type(), dims[0])
	p.Check(pos, err)
	return t
}

func parseCoopMatrix(p *syntax.Parser, _ syntax.Pos) ir.Type {
	pos, dims := p.Pos(), p.Dimensions(false)
	if len(dims) != 2 {
		p.Fail(pos, "expected row and column count")
	}
	t := &CoopMatrixType{Rows: dims[0], Columns: dims[1], Elem: parseElem(p)}
	p.Expect(",")
	t.Scope = parseKeywordCase(p, scopes, "scope <id>")
	p.Expect(",")
	t.Use = parseKeywordCase(p, Enum("CooperativeMatrixUseKHR"), "use <id>")
	key := new(ir.Key).Type(t.Elem).Ints(dims).Int(t.Scope).Int(t.Use)
	return coopMatrixTypes.Get(key, func() *CoopMatrixType { return t })
}

// parseKeywordCase reads the name of a case for the attribute called what.
func parseKeywordCase(p *syntax.Parser, e *ir.Enum, what string) int64 {
	pos, name := p.Pos(), p.Keyword()
	value, ok := e.Parse(name)
	if !ok {
		p.Fail(pos, "invalid %s attribute specification: %s", what, name)
	}
	return value
}

func parseImage(p *syntax.Parser, _ syntax.Pos) ir.Type {
	t := &ImageType{Elem: parseElem(p)}
	for i, class := range imageTraits {
		p.Expect(",")
		t.Traits[i] = parseCase(p, class, unknownAttribute)
	}
	return t.intern()
}

func parseSampledImage(p *syntax.Parser, _ syntax.Pos) ir.Type {
	pos, t := p.Pos(), p.Type()
	image, ok := t.(*ImageType)
	if !ok {
		p.Fail(pos, "sampled image must be composed using image type, got '%v'", t)
	}
	if dim := Enum("Dim").Name(image.Traits[0]); dim == "SubpassData" || dim == "Buffer" {
		p.Fail(pos, "sampled image Dim must not be SubpassData or Buffer, got %s", dim)
	}
	return SampledImage(image)
}

// namedStructs is what a parser knows of the structs that have names.
type namedStructs struct {
	open     []string // those whose members are being read
	outlines map[string]*StructType
}

// define checks a struct with a name against itself and any earlier one of that name.
func (s *namedStructs) define(t *StructType) error {
	if holds(t, structRef(t.Name)) {
		return fmt.Errorf("struct '%s' contains itself other than through a pointer", t.Name)
	}
	outline := t.replaceInMembers(func(name string) ir.Type { return structRef(name) })
	if s.outlines == nil {
		s.outlines = map[string]*StructType{}
	}
	if earlier := s.outlines[t.Name]; earlier != nil && earlier != outline {
		return fmt.Errorf("struct '%s' was defined before with other members", t.Name)
	}
	s.outlines[t.Name] = outline
	return nil
}

// holds reports whether a value of type t has a part of another type.
func holds(t ir.Type, part *StructRef) bool {
	if s, ok := t.(*StructType); ok {
		return s.named && slices.ContainsFunc(s.members, func(m Member) bool { return holds(m.Type, part) })
	}
	return t == ir.Type(part) || isComposite(t) && holds(ElemType(t, 0), part)
}

func parseStruct(p *syntax.Parser, start syntax.Pos) ir.Type {
	name, named := p.OptionalKeyword()
	if named {
		open := &syntax.State[namedStructs](p).open
		enclosed := slices.Contains(*open, name)
		if p.At(">") {
			if !enclosed {
				p.Fail(start, "recursive struct reference not nested in struct definition")
			}
			return structRef(name)
		}
		p.Expect(",")
		if enclosed {
			p.Fail(start, "identifier already used for an enclosing struct")
		}
		*open = append(*open, name)
		defer func() { *open = (*open)[:len(*open)-1] }()
	}
	const partialOffsets = "offset specification must be given for all members"
	var members []Member
	offsets := 0
	p.Expect("(")
	for more := !p.At(")"); more; more = p.Accept(",") {
		m := Member{Type: p.Type()}
		if p.Accept("[") {
			hasOffset := p.AtInt()
			pos := p.Pos()
			if hasOffset {
				m.Offset = p.IntIn(0, maxWord)
				if offsets != len(members) {
					p.Fail(pos, partialOffsets)
				}
				offsets++
			}
			if !p.At("]") {
				if hasOffset {
					p.Expect(",")
				}
				m.Decorations = ir.ListOf(parseDecorations(p))
			}
			p.Expect("]")
		}
		members = append(members, m)
	}
	if offsets != 0 && offsets != len(members) {
		p.Fail(start, partialOffsets)
	}
	p.Expect(")")
	var decorations []Decoration
	if p.Accept(",") {
		decorations = parseDecorations(p)
	}
	t := NewStruct(name, members, offsets > 0, decorations)
	if named {
		p.Check(start, syntax.State[namedStructs](p).define(t))
	}
	return t
}

func parseDecorations(p *syntax.Parser) (list []Decoration) {
	p.List(syntax.Bare, func() {
		d := Decoration{Kind: parseCase(p, "Decoration", unknownAttribute)}
		if p.Accept("=") {
			d.Value = p.Attr()
		}
		list = append(list, d)
	})
	return list
}
