package syntax

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// MaxNesting is how deeply regions, types, attributes, locations and parentheses
// may nest, taken together and with aliases expanded.
const MaxNesting = 4096

// Config says where a text comes from and what it may contain.
type Config struct {
	Name              string // the file's name in locations
	Line              int    // the number of the text's first line; 0 means 1
	Column            int    // the column that the text starts at; 0 means 1
	Registry          *ir.Registry
	AllowUnregistered bool
	NoImplicitModule  bool // a file is one operation of any kind
}

// A Parser reads MLIR text. Dialects' hooks use its methods.
//
// A method that meets an error does not return: it unwinds to the entry point,
// which returns the error. So hooks need no error handling. Methods named Accept
// or Optional consume nothing if what they look for is not there.
type Parser struct {
	// A large file is read in pieces, each by a Parser of its own: see readahead.go. A field's
	// group says what becomes of it then, so every field belongs in one.
	inherited
	scratch
	totals
	definitions
}

// inherited is the state that a piece starts with a copy of. It must not change what that refers to.
type inherited struct {
	config         Config
	src            string
	file           ir.Loc
	lines          lineCounter
	depth          int
	customOp       string // the operation whose custom form is being read, which Fail names
	defaultDialect string // of that operation
	aliases        hashstack.Stack[aliasDef]
	unregistered   *sync.Map // the one *ir.OpDef for each such name
	expansionLimit int64     // for totals.expanded
}

// scratch is the state that does not affect what comes after the operations being read. A piece
// starts without it, and it is dropped at the end.
type scratch struct {
	tok          Token                // the current token, not yet consumed
	final        bool                 // Try does not stop the bailout, as no second error could add anything
	noPieces     Pos                  // the text before this is not cut into pieces
	defs         map[string]*ir.OpDef // by full name, unregistered ones included
	bracketEnds  map[Pos]Pos          // see rescannedDepth
	idle         []*OpParser          // kept for the sake of their slices
	spareEntries []ir.NamedAttr       // for Dict
}

// totals is the state that is summed over the pieces.
type totals struct {
	expanded     int64  // the bytes that the uses of aliases, and wide integers, have stood for
	deferredFile ir.Loc // see OptionalLoc
}

func (t totals) plus(other totals) totals {
	// With no field names, this stops compiling when a field is added.
	return totals{t.expanded + other.expanded, cmp.Or(other.deferredFile, t.deferredFile)}
}

// definitions is the state that one operation leaves for later ones. A piece starts without it, and
// is read again in turn unless every field is empty at its end. So a look-up that misses must add
// an entry or fail.
type definitions struct {
	errs      []error
	bindings  hashstack.Stack[binding] // the visible values; the innermost region's come last
	forward   map[forwardKey]binding   // the values used before their definitions
	labels    map[string]label         // of the region being read
	distinct  map[uint64]*ir.DistinctAttr
	resources map[string]*ir.Resource
	external  []ResourceGroup
	states    []any // see State
}

// newParser returns a parser that run will start.
func newParser(text []byte, config Config) *Parser {
	return &Parser{inherited: inherited{
		config:         config,
		src:            asString(text),
		file:           ir.FileLoc(config.Name),
		lines:          lineCounter{line: max(config.Line, 1)},
		unregistered:   new(sync.Map),
		expansionLimit: max(maxExpansion, expansionPerByte*int64(len(text))),
	}}
}

// bailout is the panic that unwinds a failed parse.
type bailout struct{}

// run reads the first token and calls parse. It returns the errors that ended it.
func (p *Parser) run(parse func()) error {
	p.catch(true, func() {
		p.Seek(0)
		parse()
	})
	if len(p.errs) == 1 {
		return p.errs[0]
	}
	return errors.Join(p.errs...)
}

func (p *Parser) catch(final bool, parse func()) (ok bool) {
	depth, customOp := p.depth, p.customOp
	defer func() {
		if ok || p.final && !final {
			return
		}
		r := recover()
		if _, failed := r.(bailout); !failed {
			panic(r)
		}
		p.depth, p.customOp = depth, customOp
	}()
	parse()
	return true
}

// Try calls parse and reports whether it succeeded. If not, its error is kept and
// the parse is lost: the caller adds a second error with Fail, or calls Abort.
func (p *Parser) Try(parse func()) bool { return p.catch(false, parse) }

// Abort ends the parse with the errors so far and these.
func (p *Parser) Abort(errs ...error) {
	p.errs = append(p.errs, errs...)
	panic(bailout{})
}

// Errorf returns the error that Fail ends with, for adding notes before Abort.
func (p *Parser) Errorf(pos Pos, format string, args ...any) *ir.Diagnostic {
	d := ir.Errorf(p.Loc(pos), format, args...)
	if p.customOp != "" {
		d.Message = "custom op '" + p.customOp + "' " + d.Message
	}
	return d
}

// Fail ends the parse with an error. In an operation's custom form, the message
// starts with "custom op 'NAME' ".
func (p *Parser) Fail(pos Pos, format string, args ...any) { p.Abort(p.Errorf(pos, format, args...)) }

// Check fails at pos if err, from a verifying constructor, is not nil.
func (p *Parser) Check(pos Pos, err error) {
	if err != nil {
		p.Fail(pos, "%v", err)
	}
}

// fail is Fail for the builtin grammar, whose errors never name an operation.
func (p *Parser) fail(pos Pos, format string, args ...any) {
	p.Abort(ir.Errorf(p.Loc(pos), format, args...))
}

func (p *Parser) check(pos Pos, err error) {
	if err != nil {
		p.fail(pos, "%v", err)
	}
}

func (p *Parser) failFinally(pos Pos, format string, args ...any) {
	p.final = true
	p.fail(pos, format, args...)
}

func (p *Parser) failLexing(offset int, message string) { p.failFinally(Pos(offset), "%s", message) }

// here returns the position of the current token, or of the last character at the end.
func (p *Parser) here() Pos {
	if p.tok.Kind == EOF && p.tok.Pos > 0 {
		if strings.HasSuffix(p.src, "\r\n") {
			return p.tok.Pos - 2
		}
		return p.tok.Pos - 1
	}
	return p.tok.Pos
}

// failHere fails at the current token.
func (p *Parser) failHere(format string, args ...any) { p.fail(p.here(), format, args...) }

// wrongToken fails because the current token is not what should come next. The
// error points just after the previous token, where something is missing.
func (p *Parser) wrongToken(format string, args ...any) {
	before := p.src[:p.here()]
	for {
		before = strings.TrimRight(before, " \t")
		if before == "" {
			p.failHere(format, args...)
		}
		if last := before[len(before)-1]; last != '\n' && last != '\r' {
			p.fail(Pos(len(before)), format, args...)
		}
		before = before[:len(before)-1]
		line := strings.LastIndexAny(before, "\n\r") + 1
		if comment := strings.Index(before[line:], "//"); comment >= 0 {
			before = before[:line+comment]
		}
	}
}

// Nested calls parse one level deeper. A hook that can call itself goes through it.
func (p *Parser) Nested(parse func()) {
	p.enter()
	parse()
	p.leave()
}

func (p *Parser) enter() {
	p.depth++
	if p.depth > MaxNesting {
		p.failTooDeep(p.here())
	}
}

func (p *Parser) leave() { p.depth-- }

func (p *Parser) failTooDeep(pos Pos) {
	p.failFinally(pos, "nesting is deeper than the limit of %d levels", MaxNesting)
}

// Pos returns the position of the current token.
func (p *Parser) Pos() Pos { return p.tok.Pos }

// Loc returns the location of a position. It is fastest near the last one asked for.
func (p *Parser) Loc(pos Pos) ir.Loc {
	at := int(pos)
	p.lines.moveTo(p.src, at)
	if p.lines.start == 0 {
		return p.file.At(p.lines.line, at+max(p.config.Column, 1))
	}
	return p.file.At(p.lines.line, at-p.lines.start+1)
}

// lineCounter finds the line of a position by counting on from the last one that it was asked about.
type lineCounter struct {
	at          int // that position
	line, start int // the number of its line, and where that starts
}

func (c *lineCounter) moveTo(src string, at int) {
	if at >= c.at {
		if between := src[c.at:at]; strings.Contains(between, "\n") {
			c.line += strings.Count(between, "\n")
			c.start = c.at + strings.LastIndexByte(between, '\n') + 1
		}
		c.at = at
	} else if at < c.start {
		c.line -= strings.Count(src[at:c.start], "\n")
		c.at, c.start = at, strings.LastIndexByte(src[:at], '\n')+1
	}
}

// Peek returns the current token.
func (p *Parser) Peek() Token { return p.tok }

// Next consumes the current token and returns it.
func (p *Parser) Next() Token {
	t := p.tok
	p.next()
	return t
}

// At reports whether the current token is the given punctuation or keyword.
func (p *Parser) At(text string) bool { return p.tok.Text == text }

// Accept consumes the given punctuation or keyword if it is there.
func (p *Parser) Accept(text string) bool {
	if p.tok.Text != text {
		return false
	}
	p.next()
	return true
}

// Expect consumes the given punctuation or keyword.
func (p *Parser) Expect(text string) { p.ExpectIn(text, "") }

// ExpectIn is Expect with an ending for the error, such as " in operand list".
func (p *Parser) ExpectIn(text, context string) {
	switch {
	case p.Accept(text):
	case classes[text[0]]&letter != 0:
		p.Fail(p.Pos(), "expected '%s'%s", text, context)
	default:
		p.wrongToken("expected '%s'%s", text, context)
	}
}

// expect consumes the given token, or fails with the whole message given.
func (p *Parser) expect(text, message string) {
	if !p.Accept(text) {
		p.wrongToken("%s", message)
	}
}

// OptionalKeyword consumes any bare identifier.
func (p *Parser) OptionalKeyword() (string, bool) {
	if p.tok.Kind != Ident {
		return "", false
	}
	return p.Next().Text, true
}

// OptionalString consumes a string literal and returns its value.
func (p *Parser) OptionalString() (string, bool) {
	if p.tok.Kind != StringLit {
		return "", false
	}
	return unquote(p.Next().Text), true
}

// OptionalKeywordOrString consumes a bare identifier or a string literal.
func (p *Parser) OptionalKeywordOrString() (string, bool) {
	if p.tok.Kind == Ident {
		return p.OptionalKeyword()
	}
	return p.OptionalString()
}

// OptionalSymbolName consumes @name and returns the name.
func (p *Parser) OptionalSymbolName() (string, bool) {
	if p.tok.Kind != AtIdent {
		return "", false
	}
	name := p.Next().Text[1:]
	if name[0] == '"' {
		name = unquote(name)
	}
	return name, true
}

func (p *Parser) required(parse func() (string, bool), what string) string {
	text, ok := parse()
	if !ok {
		p.Fail(p.Pos(), "expected %s", what)
	}
	return text
}

// Keyword consumes any bare identifier.
func (p *Parser) Keyword() string { return p.required(p.OptionalKeyword, "valid keyword") }

// String consumes a string literal and returns its value.
func (p *Parser) String() string { return p.required(p.OptionalString, "string") }

// KeywordOrString consumes a bare identifier or a string literal.
func (p *Parser) KeywordOrString() string {
	return p.required(p.OptionalKeywordOrString, "valid keyword or string")
}

// SymbolName consumes @name and returns the name.
func (p *Parser) SymbolName() string {
	return p.required(p.OptionalSymbolName, "valid '@'-identifier for symbol name")
}

// A Delimiter says what surrounds a list.
type Delimiter uint8

// The delimiters. A Bare list has at least one element. The others may be empty,
// and the optional ones may be missing altogether.
const (
	Bare Delimiter = iota
	Parens
	Squares
	Angles
	Braces
	OptionalParens
	OptionalSquares
	OptionalAngles
	OptionalBraces
)

// List reads a comma-separated list, calling elem for each element.
func (p *Parser) List(d Delimiter, elem func()) { p.ListIn(d, "", elem) }

// ListIn is List with an ending for its errors, such as " in operand list".
func (p *Parser) ListIn(d Delimiter, context string, elem func()) {
	if d == Bare {
		for elem(); p.Accept(","); {
			elem()
		}
		return
	}
	i := (d - Parens) % (OptionalParens - Parens)
	opener, closer := "([<{"[i:i+1], ")]>}"[i:i+1]
	if d >= OptionalParens && !p.At(opener) {
		return
	}
	p.ExpectIn(opener, context)
	if !p.Accept(closer) {
		p.ListIn(Bare, "", elem)
		p.ExpectIn(closer, context)
	}
}

// listUntil reads the rest of a list whose opener has been consumed.
func (p *Parser) listUntil(closer string, elem func()) {
	if p.Accept(closer) {
		return
	}
	p.List(Bare, elem)
	if !p.Accept(closer) {
		p.wrongToken("expected ',' or '%s'", closer)
	}
}

// ParseType reads a text that is one type.
func ParseType(text string, config Config) (ir.Type, error) {
	return parseWhole(text, config, (*Parser).Type)
}

// ParseAttr reads a text that is one attribute.
func ParseAttr(text string, config Config) (ir.Attr, error) {
	return parseWhole(text, config, (*Parser).Attr)
}

func parseWhole[T any](text string, config Config, parse func(*Parser) T) (result T, err error) {
	p := newParser([]byte(text), config)
	err = p.run(func() {
		value := parse(p)
		if p.tok.Kind != EOF {
			p.failHere("found trailing characters: '%s'", p.src[p.Pos():])
		}
		result = value
	})
	return result, err
}
