package filecheck

import "strings"

// piece is one part of a pattern.
type piece struct {
	kind  pieceKind
	index int32
	group int32
	text  extent // a literal, a variable's name or an expression
}

type pieceKind uint8

const (
	pieceLiteral      pieceKind = iota
	pieceRegex                  // regexes[index]
	pieceOpen                   // begins the next group
	pieceClose                  // ends group
	pieceDefineString           // ends group, which is the new value of variable index
	pieceDefineNumber           // ends group, which is the new value of the variable of blocks[index]
	pieceBackref                // what group matched
	pieceUseString              // variable index
	pieceUseNumber              // the value of blocks[index]
)

func (p piece) isUse() bool { return p.kind == pieceUseString || p.kind == pieceUseNumber }

// involvesVariable is what CHECK-LABEL forbids. As in LLVM, it may capture a number.
func (p piece) involvesVariable() bool { return p.isUse() || p.kind == pieceDefineString }

func (c *Checks) piecesOf(d *directive) []piece { return c.pieces[d.pieces.start:d.pieces.end] }

type stringVariable struct {
	index   int32
	defined bool
	pattern int32 // the last pattern to define it, and the group there
	group   int32
}

// stringVariable returns a variable, declaring it if it is new. The pointer is good until the next call.
func (p *parser) stringVariable(name string) *stringVariable {
	i, ok := p.stringIndex[name]
	if !ok {
		i = int32(len(p.strings))
		p.strings, p.stringIndex[name] = append(p.strings, stringVariable{index: int32(p.variables)}), i
		p.variables++
	}
	return &p.strings[i]
}

func (p *parser) definesString(name string) bool {
	i, ok := p.stringIndex[name]
	return ok && p.strings[i].defined
}

// pattern cuts a directive's pattern into pieces.
func (p *parser) pattern(d *directive) bool {
	c := cursor{p.source.text, int(d.pattern.start), int(d.pattern.end)}
	fullLine := p.opts.MatchFullLines && d.kind != Not
	first := len(p.pieces)
	p.groups = 0
	p.patterns++
	var ok bool
	switch {
	case d.kind == Empty && !c.done():
		return p.fail(c.at, "found non-empty check string for empty check with prefix '"+p.prefixOf(d)+":'")
	case d.kind == Empty:
		ok = p.addRegex("(\n$)", c.at)
	case c.done():
		return p.fail(c.at, "found empty check string with prefix '"+p.prefixOf(d)+":'")
	case d.literal || !fullLine && !strings.Contains(c.rest(), "[[") && !strings.Contains(c.rest(), "{{"):
		return true
	case fullLine && p.opts.StrictWhitespace:
		ok = p.addRegex("^", c.at) && p.parts(c) && p.addRegex("$", c.end)
	case fullLine:
		ok = p.addRegex("^ *", c.at) && p.parts(c) && p.addRegex(" *$", c.end)
	default:
		ok = p.parts(c)
	}
	d.pieces = extentOf(first, len(p.pieces))
	return ok
}

// literalLength returns the offset of the first "{{" or "[[", or else the text's length.
func literalLength(text string) int {
	for i := range len(text) - 1 {
		if c := text[i]; (c == '[' || c == '{') && text[i+1] == c {
			return i
		}
	}
	return len(text)
}

func (p *parser) parts(c cursor) bool {
	lastBar := c.at + strings.LastIndexByte(c.rest(), '|')
	for ok := true; ok; {
		switch {
		case c.done():
			return true
		case c.sees("{{"):
			ok = p.regexBlock(&c, c.at < lastBar)
		case c.sees("[[") && !c.sees("[[["):
			ok = p.substitutionBlock(&c)
		default:
			literal := c.take(1+literalLength(c.rest()[1:]), 0)
			p.add(piece{kind: pieceLiteral, text: literal.extent()})
		}
	}
	return false
}

func (p *parser) add(piece piece) { p.pieces = append(p.pieces, piece) }

func (p *parser) addRegex(text string, offset int) bool {
	index, ok := p.compile(text, offset)
	if ok {
		p.addCompiled(index)
	}
	return ok
}

func (p *parser) addCompiled(index int32) {
	p.add(piece{kind: pieceRegex, index: index})
	p.groups += int32(p.regexes[index].Groups())
}

func (p *parser) openGroup() int32 {
	p.add(piece{kind: pieceOpen})
	p.groups++
	return p.groups
}

// regexBlock parses {{regex}}. LLVM makes it a group if a bar comes anywhere later in the
// pattern, and that shows in the numbers of back-references.
func (p *parser) regexBlock(c *cursor, grouped bool) bool {
	length := strings.Index(c.rest(), "}}")
	if length < 0 {
		return p.fail(c.at, "found start of regex string with no end '}}'")
	}
	body := c.take(length, len("}}"))
	body.eat("{{")
	if grouped {
		defer p.add(piece{kind: pieceClose, group: p.openGroup()})
	}
	return p.addRegex(body.rest(), body.at)
}

// substitutionBlock parses [[...]], in which brackets nest and a backslash escapes.
func (p *parser) substitutionBlock(c *cursor) bool {
	start := c.at
	c.eat("[[")
	text, depth := c.rest(), 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '[':
			depth++
		case text[i] != ']':
		case depth > 0:
			depth--
		case !strings.HasPrefix(text[i:], "]]"):
			return p.fail(c.at+i, `missing closing "]" for regex variable`)
		default:
			body := c.take(i, len("]]"))
			if body.eat("#") {
				return p.numericPieces(body, false)
			}
			return p.stringPieces(body)
		}
	}
	return p.fail(start, "Invalid substitution block, no ]] found")
}

func (p *parser) stringPieces(c cursor) bool {
	whole := c
	head, _, defines := strings.Cut(c.rest(), ":")
	name, complaint := c.variableName()
	if blank := strings.IndexAny(head[len(name):], " \t"); blank >= 0 {
		return p.fail(c.at+blank, "unexpected whitespace")
	}
	text := extentOf(whole.at, c.at)
	switch {
	case complaint != "":
		p.spaced = true
		return p.failName(c, complaint)
	case defines && (name[0] == '@' || !c.eat(":")):
		return p.fail(whole.at, "invalid name in string variable definition")
	case defines:
		return p.defineString(text, c)
	case name[0] == '@':
		return p.numericPieces(whole, true)
	case !c.done():
		return p.fail(whole.at, "invalid name in string variable use")
	}
	v := p.stringVariable(name)
	if v.pattern == p.patterns {
		p.add(piece{kind: pieceBackref, group: v.group})
	} else {
		p.add(piece{kind: pieceUseString, index: v.index, text: text})
	}
	return true
}

// failName reports the complaint of [cursor.variableName].
func (p *parser) failName(c cursor, complaint string) bool {
	if len(c.rest()) == 1 && strings.HasPrefix(complaint, "empty") {
		return p.fail(c.end, complaint)
	}
	return p.fail(c.at, complaint)
}

func (p *parser) defineString(text extent, regex cursor) bool {
	name := text.in(p.source.text)
	if !p.checkNotNumeric(name, int(text.start)) {
		return false
	}
	v := p.stringVariable(name)
	v.defined, v.pattern, v.group = true, p.patterns, p.openGroup()
	if !regex.done() && !p.addRegex(regex.rest(), regex.at) {
		return false
	}
	p.add(piece{kind: pieceDefineString, index: v.index, group: v.group, text: text})
	return true
}

func (p *parser) checkNotNumeric(name string, offset int) bool {
	_, isNumeric := p.numbers[name]
	return !isNumeric || p.fail(offset, "numeric variable with name '"+name+"' already exists")
}

// numericPieces parses [[#...]], or the older [[@LINE+1]].
func (p *parser) numericPieces(c cursor, legacy bool) bool {
	block, ok := p.numericBlock(c, legacy)
	if !ok {
		p.spaced = true
		return false
	}
	index := int32(len(p.blocks))
	p.blocks = append(p.blocks, block)
	if block.defines() {
		defer p.add(piece{kind: pieceDefineNumber, index: index, group: p.openGroup(), text: block.name})
	}
	if block.hasExpression() {
		p.add(piece{kind: pieceUseNumber, index: index, text: c.extent()})
		return true
	}
	wildcard, ok := p.wildcards[block.format]
	if !ok {
		if wildcard, ok = p.compile(block.format.wildcard(), c.at); !ok {
			return false
		}
		p.wildcards[block.format] = wildcard
	}
	p.addCompiled(wildcard)
	return true
}
