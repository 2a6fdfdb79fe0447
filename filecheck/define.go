package filecheck

import (
	"fmt"
	"strings"
)

// definition is a variable's value from -D.
type definition struct {
	name  string
	index int32
	value value
}

// commandLineDefinitions parses [Options.Defines]. Messages about them point into a made-up
// file with a line for each.
func (p *parser) commandLineDefinitions() bool {
	var text strings.Builder
	extents := make([]extent, len(p.opts.Defines))
	for i, define := range p.opts.Defines {
		fmt.Fprintf(&text, "Global define #%d: ", i+1)
		ending := "\n"
		if strings.HasPrefix(define, "#") && strings.Contains(define, "=") {
			text.WriteString(define + " (parsed as: [[")
			define, ending = strings.Replace(define, "=", ":", 1), "]])\n"
		}
		extents[i] = extentOf(text.Len(), text.Len()+len(define))
		text.WriteString(define + ending)
	}
	p.source = namedText{"Global defines", text.String()}
	var values variables
	for i, e := range extents {
		c := cursor{p.source.text, int(e.start), int(e.end)}
		switch {
		case !strings.Contains(p.opts.Defines[i], "="):
			p.fail(c.at, "missing equal sign in global definition")
		case c.eat("#"):
			p.numericDefinition(c, &values)
		default:
			p.stringDefinition(c)
		}
	}
	p.spaced = len(p.problems) > 0
	return len(p.problems) == 0
}

func (p *parser) numericDefinition(c cursor, values *variables) {
	block, ok := p.numericBlock(c, false)
	if !ok {
		return
	}
	if !block.defines() || !block.hasExpression() {
		p.fail(c.end, "missing operand in expression")
		return
	}
	values.grow(p.variables)
	n, faults := values.evaluate(p.Checks, &block)
	for _, fault := range faults {
		if fault == (extent{}) {
			p.fail(-1, "overflow error")
		} else {
			p.fail(-1, "undefined variable: "+fault.in(c.text))
		}
	}
	d := definition{block.name.in(c.text), block.variable, value{defined: true, number: n}}
	if len(faults) == 0 {
		values.set(d.index, d.name, d.value)
		p.definitions = append(p.definitions, d)
	} else if !values.values[d.index].defined {
		delete(p.numbers, d.name) // so that one mistake does not cause a clash as well
	}
}

func (p *parser) stringDefinition(c cursor) {
	start := c.at
	head := c.take(strings.IndexByte(c.rest(), '='), len("="))
	written := head.rest()
	name, complaint := head.variableName()
	switch {
	case complaint != "":
		p.failName(head, complaint)
	case name[0] == '@' || !head.done():
		p.fail(start, "invalid name in string variable definition '"+written+"'")
	case p.checkNotNumeric(name, start) && !p.definesString(name): // the first definition wins
		v := p.stringVariable(name)
		v.defined = true
		p.definitions = append(p.definitions, definition{name, v.index, value{defined: true, text: []byte(c.rest())}})
	}
}
