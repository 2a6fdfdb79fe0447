package filecheck

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/mlirtest/mlirtest/internal/posix"
	"github.com/mlirtest/mlirtest/internal/source"
)

const implicitPrefix = "IMPLICIT-CHECK"

// Checks is a parsed check file. It is immutable, and safe for concurrent use.
type Checks struct {
	opts     Options
	original []byte
	sources  []namedText // the canonical check file, then each implicit pattern's flag
	prefixes []string

	directives []directive
	implicit   []directive // the CHECK-NOTs that stand before every other directive

	// The tables that directives and pieces index.
	pieces     []piece
	regexes    []regex
	blocks     []numericBlock
	operations []operation
	constants  []number

	// Variables are known by their index. Those from -D come first, with their values.
	variables   int
	definitions []definition
	lineNumber  int32 // the variable @LINE
}

type namedText struct{ name, text string }

func (t namedText) file() *source.File { return &source.File{Name: t.name, Data: []byte(t.text)} }

// problem is a mistake at an offset in a check file.
type problem struct {
	offset int
	text   string
}

// SyntaxError is a mistake in a check file, or in a pattern or a definition among the [Options].
type SyntaxError struct {
	File    string // the check file's name, "command line" or "Global defines"
	Pos     Position
	Message string

	report func(color bool) []byte
}

// Error returns what FileCheck prints: the message, the line and a caret.
func (e *SyntaxError) Error() string { return strings.TrimRight(string(e.report(false)), "\n") }

// parser builds a [Checks]. Its methods report a mistake with fail and return false.
type parser struct {
	*Checks
	source   namedText
	line     int32 // the line of the directive, or 0 for text from the options
	problems []problem
	spaced   bool // LLVM puts an empty line after each of these problems

	regexIndex  map[string]int32
	wildcards   map[format]int32
	stringIndex map[string]int32
	strings     []stringVariable
	numbers     map[string]numericVariable
	conflicts   []problem // between the formats of operands; an explicit format settles them
	groups      int32     // in the pattern so far
	patterns    int32     // counts the patterns, to tell which one defined a variable
	depth       int       // of the parentheses in an expression
}

// Parse reads a check file. The name is for messages. A mistake with a position is a [*SyntaxError].
// The result refers to text, which must not change afterwards.
func Parse(name string, text []byte, opts Options) (*Checks, error) {
	if err := opts.validatePrefixes(); err != nil {
		return nil, err
	}
	text, err := source.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return parse(name, text, canonicalize(bytes.Clone(text), opts.StrictWhitespace), opts)
}

// parse is [Parse] for a caller that has made the canonical text, and gives it up. Without the
// original, the positions in errors refer to the canonical text.
func parse(name string, original, canonical []byte, opts Options) (*Checks, error) {
	if len(canonical) > math.MaxInt32/2 {
		return nil, fmt.Errorf("%s: error: a check file may have at most 1 GiB", name)
	}
	text := unsafe.String(unsafe.SliceData(canonical), len(canonical)) // spares copying a large file
	p := parser{
		Checks:      &Checks{opts: opts, original: original, sources: []namedText{{name, text}}},
		regexIndex:  map[string]int32{},
		wildcards:   map[format]int32{},
		stringIndex: map[string]int32{},
		numbers:     map[string]numericVariable{},
	}
	if !p.commandLineDefinitions() || !p.implicitPatterns() {
		return nil, p.syntaxError(nil)
	}
	if err := p.checkFile(); err != nil {
		return nil, err
	}
	return p.Checks, nil
}

func (p *parser) fail(offset int, text string) bool {
	p.problems = append(p.problems, problem{offset, text})
	return false
}

// syntaxError reports the problems in the current source, which was made from original if not nil.
func (p *parser) syntaxError(original []byte) error {
	file, problems, spaced := p.source.file(), p.problems, p.spaced
	err := &SyntaxError{File: file.Name, Message: problems[0].text}
	if offset := problems[0].offset; original != nil {
		err.Pos = originalPosition(&source.File{Data: original}, file, offset, p.opts.StrictWhitespace)
	} else if offset >= 0 {
		err.Pos.Offset = offset
		err.Pos.Line, err.Pos.Column = file.Position(offset)
	}
	err.report = func(color bool) (out []byte) {
		for _, problem := range problems {
			if problem.offset < 0 {
				out = append(out, problem.text...)
			} else {
				out = source.Message{File: file, Offset: problem.offset, Text: problem.text}.Append(out, color)
			}
			if spaced {
				out = append(out, '\n')
			}
		}
		return out
	}
	return err
}

func (p *parser) implicitPatterns() bool {
	p.lineNumber = p.numericVariable("@LINE", format{verb: 'u'}, 0).index
	for _, pattern := range p.opts.ImplicitCheckNot {
		const flag = "-implicit-check-not='"
		p.source = namedText{"command line", flag + pattern + "'"}
		if !p.opts.keepsMargins() {
			pattern = strings.TrimRight(pattern, " \t")
		}
		d := directive{kind: Not, source: int32(len(p.sources)), count: 1, pattern: extentOf(len(flag), len(flag)+len(pattern))}
		if !p.pattern(&d) {
			return false
		}
		p.sources, p.implicit = append(p.sources, p.source), append(p.implicit, d)
	}
	return true
}

func (c *Checks) prefixOf(d *directive) string {
	if d.source > 0 {
		return implicitPrefix
	}
	return c.prefixes[d.prefix]
}

func (c *Checks) textOf(d *directive) string { return c.sources[d.source].text }

func (p *parser) checkFile() error {
	p.source = p.sources[0]
	s := newScanner(p.source.text, &p.opts)
	p.prefixes = s.prefixes
	p.reserve(s.text)
	used := make([]bool, s.checks)
	anchored := false // there has been a directive for CHECK-NEXT to follow
	for d, ok := s.next(); ok; d, ok = s.next() {
		if d.kind == Comment {
			continue
		}
		used[d.prefix], p.line = true, d.line
		if d.kind == Malformed {
			p.fail(s.fault.offset, s.fault.text)
		} else if p.pattern(&d) {
			p.checkPlacement(&d, anchored)
		}
		if len(p.problems) > 0 {
			return p.syntaxError(p.original)
		}
		anchored = anchored || !d.floats()
		p.directives = append(p.directives, d)
	}
	if n := len(p.directives); len(p.implicit) > 0 || n > 0 && p.directives[n-1].floats() {
		p.directives = append(p.directives, directive{
			kind: endOfFile, count: 1, line: int32(s.line), pattern: extentOf(s.at, s.at),
		})
	}
	return p.checkPrefixesUsed(used)
}

// reserve sizes the largest tables at once, since growing them would cost more than filling them.
func (p *parser) reserve(text string) {
	const large = 1 << 16
	if len(text) > large {
		lines, brackets, numeric := strings.Count(text, "\n")+2, strings.Count(text, "["), strings.Count(text, "[[#")
		p.blocks, p.operations = slices.Grow(p.blocks, numeric), slices.Grow(p.operations, numeric)
		p.directives = slices.Grow(p.directives, min(lines, len(text)/8))
		p.pieces = slices.Grow(p.pieces, min(2*(brackets+strings.Count(text, "{")), len(text)/4))
	}
}

// floats reports whether a directive is placed by the next one that does not float.
func (d *directive) floats() bool { return d.kind == Not || d.kind == DAG }

func (p *parser) checkPlacement(d *directive, anchored bool) {
	prefix := p.prefixOf(d)
	switch {
	case d.kind == Label && slices.ContainsFunc(p.piecesOf(d), piece.involvesVariable):
		p.fail(int(d.start), "found '"+prefix+"-LABEL:' with variable definition or use")
	case !anchored && (d.kind == Next || d.kind == Same || d.kind == Empty):
		p.fail(int(d.start), "found '"+prefix+"-"+d.kind.String()+"' without previous '"+prefix+": line")
	}
}

func (p *parser) checkPrefixesUsed(used []bool) error {
	var unused []string
	for i, isUsed := range used {
		if !isUsed {
			unused = append(unused, p.prefixes[i])
		}
	}
	if len(unused) == 0 || p.opts.AllowUnusedPrefixes && len(unused) < len(used) ||
		len(p.implicit) > 0 && len(p.opts.Prefixes) == 0 {
		return nil
	}
	slices.Sort(unused)
	noun := "prefix"
	if len(unused) > 1 {
		noun = "prefixes"
	}
	return errors.New("error: no check strings found with " + noun + " '" + strings.Join(unused, ":', '") + ":'")
}

// regex is a compiled expression with its text.
type regex struct {
	*posix.Expr
	text string
}

// compile returns the index of an expression. A check file uses the same few over and over.
func (p *parser) compile(text string, offset int) (index int32, ok bool) {
	if index, ok = p.regexIndex[text]; ok {
		return index, true
	}
	expr, err := posix.Compile(text, p.opts.IgnoreCase)
	if err != nil {
		return 0, p.fail(offset, "invalid regex: "+err.Error())
	}
	index = int32(len(p.regexes))
	p.regexes, p.regexIndex[text] = append(p.regexes, regex{expr, text}), index
	return index, true
}
