package pass

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// maxNesting is how deep the brackets of a pipeline's text may go.
const maxNesting = 256

// Parse reads a pipeline with its anchor, such as "builtin.module(func.func(cse),inline)".
func (r Registry) Parse(text string) (*Pipeline, error) {
	anchor, inner, _ := strings.Cut(strings.TrimSpace(text), "(")
	inner, closed := strings.CutSuffix(inner, ")")
	if anchor == "" || !closed {
		return nil, errors.New("expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'")
	}
	return r.parseSteps(strings.TrimSpace(anchor), inner)
}

func (r Registry) parseSteps(anchor, text string) (*Pipeline, error) {
	pipeline := &Pipeline{Anchor: anchor, source: text}
	if text == "" {
		return pipeline, nil
	}
	if nesting(text) > maxNesting {
		return nil, fmt.Errorf("pipelines are nested more than %d deep", maxNesting)
	}
	p := parser{registry: r, text: text}
	elements, err := p.elements(0)
	if err == nil {
		err = p.checkNames(elements)
	}
	if err == nil {
		err = p.build(pipeline, elements)
	}
	return pipeline, err
}

// nesting returns how deep the brackets go. Braces count, as an option may hold a pipeline.
func nesting(text string) (deepest int) {
	depth := 0
	for _, c := range text {
		switch c {
		case '(', '{':
			depth++
		case ')', '}':
			depth = max(0, depth-1)
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

// An element is a step as it was written.
type element struct {
	name, options string
	offset        int
	inner         []element // never empty for a nested pipeline
}

type parser struct {
	registry Registry
	text     string
	pos      int
}

func (p *parser) errorAt(offset int, message string) error {
	file := &source.File{Name: "MLIR Textual PassPipeline Parser", Data: []byte(p.text)}
	return errors.New(source.Message{File: file, Offset: offset, Text: message}.String())
}

func (p *parser) skipSpace() { p.pos = len(p.text) - len(strings.TrimLeft(p.text[p.pos:], " \t\r\n")) }

func (p *parser) accept(c byte) bool {
	if p.pos == len(p.text) || p.text[p.pos] != c {
		return false
	}
	p.pos++
	return true
}

// elements reads steps up to the end of the text, or through the ")" that closes a nested pipeline.
func (p *parser) elements(depth int) ([]element, error) {
	var list []element
	for {
		start := p.pos
		e, err := p.element(depth)
		if err != nil {
			return nil, err
		}
		list = append(list, e)
		p.skipSpace()
		switch {
		case p.accept(','):
		case p.accept(')'):
			if depth == 0 {
				return nil, p.errorAt(p.pos-1, "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline")
			}
			return list, nil
		case p.pos < len(p.text):
			return nil, p.errorAt(p.pos, "expected ',' after parsing pipeline")
		case depth == 0:
			return list, nil
		default:
			if strings.TrimSpace(p.text[start:]) == e.name { // LLVM points at a bare last name
				p.pos = start
			}
			return nil, p.errorAt(p.pos, "encountered unbalanced parentheses while parsing pipeline")
		}
	}
}

func (p *parser) element(depth int) (e element, err error) {
	p.skipSpace()
	e.offset, p.pos = p.pos, len(p.text)
	if n := strings.IndexAny(p.text[e.offset:], ",(){"); n >= 0 {
		p.pos = e.offset + n
	}
	e.name = strings.TrimSpace(p.text[e.offset:p.pos])
	start := p.pos
	if p.accept('{') {
		n := closingBrace(p.text[start:])
		if n < 0 {
			return e, p.errorAt(start, "missing closing '}' while processing pass options")
		}
		e.options, p.pos = p.text[start+1:start+n], start+n+1
	} else if p.accept('(') {
		e.inner, err = p.elements(depth + 1)
	}
	return e, err
}

func (p *parser) checkNames(elements []element) error {
	for _, e := range elements {
		if e.inner == nil && p.registry.Find(e.name) == nil {
			return p.errorAt(e.offset, "'"+e.name+"' does not refer to a registered pass or pass pipeline"+
				didYouMean(e.name, p.registry.Names()))
		}
		if err := p.checkNames(e.inner); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) build(pipeline *Pipeline, elements []element) error {
	for _, e := range elements {
		var err error
		switch def := p.registry.Find(e.name); {
		case e.inner != nil:
			if err = p.build(pipeline.Nest(e.name), e.inner); err != nil {
				return fmt.Errorf("%wfailed to add `%s` with options `` to inner pipeline\n", err, e.name) //nolint:staticcheck // LLVM's text
			}
		case pipeline.needsNesting(def):
			err = fmt.Errorf("Can't add pass '%s' restricted to '%s' on a PassManager intended to run on '%s', did you intend to nest?", //nolint:staticcheck // LLVM's text
				def.DisplayName(), def.On, pipeline.Anchor)
		default:
			err = pipeline.Add(p.registry, def, e.options)
		}
		if err != nil {
			return fmt.Errorf("%w\nfailed to add `%s` with options `%s`\n", err, e.name, e.options) //nolint:staticcheck // LLVM's text
		}
	}
	return nil
}
