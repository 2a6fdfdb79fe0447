package filecheck

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/posix"
	"github.com/mlirtest/mlirtest/internal/source"
)

// search looks for a directive's pattern within a range of the input, and assigns the variables
// that it defines. If the pattern cannot be used, r.problems says why.
func (r *run) search(d *directive, within source.Range) (match source.Range, found bool) {
	r.problems = nil
	if d.kind == endOfFile {
		return source.Range{Start: within.End, End: within.End}, true
	}
	r.searches++
	if r.searches%64 == 0 && r.ctx.Err() != nil {
		return match, false
	}
	r.assemble(d)
	if len(r.problems) > 0 {
		return match, false
	}
	found, err := r.matcher.Find(within.Start, within.End)
	if errors.Is(err, posix.ErrTooComplex) {
		r.problems = []problem{{int(d.pattern.start), err.Error()}}
	}
	if !found {
		return match, false
	}
	for _, p := range r.piecesOf(d) {
		switch p.kind {
		case pieceDefineString:
			r.vars.set(p.index, p.text.in(r.textOf(d)), value{defined: true, text: r.captured(p)})
		case pieceDefineNumber:
			if len(r.captured(p)) > maxDigits {
				r.problems = []problem{{int(d.pattern.start), "matched a number of more than 100000 digits"}}
				return match, false
			}
			block := &r.blocks[p.index]
			r.vars.set(block.variable, p.text.in(r.textOf(d)), value{defined: true, number: block.format.parse(r.captured(p))})
		}
	}
	match.Start, match.End = r.matcher.Group(0)
	if d.kind == Empty {
		match.Start++ // the newline that it matched belongs to the line before
	}
	return match, true
}

func (r *run) captured(p piece) []byte {
	start, end := r.matcher.Group(int(p.group))
	return r.input[start:end]
}

// assemble gives the matcher a directive's pattern, with the variables' present values.
func (r *run) assemble(d *directive) {
	m, text, pieces := r.matcher, r.textOf(d), r.piecesOf(d)
	m.Reset()
	if len(pieces) == 0 {
		m.Literal(d.pattern.in(text))
	}
	for _, p := range pieces {
		switch p.kind {
		case pieceLiteral:
			m.Literal(p.text.in(text))
		case pieceRegex:
			m.Expr(r.regexes[p.index].Expr)
		case pieceOpen:
			m.Open()
		case pieceClose, pieceDefineString, pieceDefineNumber:
			m.Close(int(p.group))
		case pieceBackref:
			m.Backref(int(p.group))
		case pieceUseString, pieceUseNumber:
			value, problems := r.substitute(d, p)
			m.LiteralBytes(value)
			r.problems = append(r.problems, problems...)
		}
	}
}

// substitute returns the text that a use stands for. It is good until the next call.
func (r *run) substitute(d *directive, p piece) (text []byte, problems []problem) {
	faults := []extent{p.text}
	if p.kind == pieceUseString {
		if v := &r.vars.values[p.index]; v.defined {
			return v.text, nil
		}
	} else {
		if d.line > 0 {
			r.vars.values[r.lineNumber] = value{defined: true, number: number{small: int64(d.line)}}
		}
		var n number
		block := &r.blocks[p.index]
		if n, faults = r.vars.evaluate(r.Checks, block); len(faults) == 0 {
			var ok bool
			if r.digits, ok = block.format.append(r.digits[:0], n); ok {
				return r.digits, nil
			}
			faults = []extent{{}}
		}
	}
	for _, name := range faults {
		if name == (extent{}) {
			problems = append(problems, problem{
				int(p.text.start), "unable to substitute variable or numeric expression: overflow error",
			})
		} else {
			problems = append(problems, problem{int(name.start), "undefined variable: " + name.in(r.textOf(d))})
		}
	}
	return nil, problems
}

// substitutions returns the values that a pattern uses, leaving out the undefined.
func (r *run) substitutions(d *directive) (list []Substitution) {
	for _, p := range r.piecesOf(d) {
		if !p.isUse() {
			continue
		}
		if text, problems := r.substitute(d, p); len(problems) == 0 {
			list = append(list, Substitution{p.text.in(r.textOf(d)), string(text)})
		}
	}
	return list
}

// capture is where a variable got its value.
type capture struct {
	name string
	span source.Range
}

// captures returns what the last search captured. Of two definitions of a name, the later counts.
func (r *run) captures(d *directive) (list []capture) {
	for _, p := range r.piecesOf(d) {
		if p.kind == pieceDefineString || p.kind == pieceDefineNumber {
			c := capture{name: p.text.in(r.textOf(d))}
			c.span.Start, c.span.End = r.matcher.Group(int(p.group))
			list = append(slices.DeleteFunc(list, func(old capture) bool { return old.name == c.name }), c)
		}
	}
	return list
}

// example returns the text that LLVM compares with the input to guess at an intended match:
// plain text as it is, and anything else as one regular expression without the substitutions.
func (c *Checks) example(d *directive) string {
	text, pieces := c.textOf(d), c.piecesOf(d)
	if len(pieces) == 0 {
		return d.pattern.in(text)
	}
	var out strings.Builder
	for _, p := range pieces {
		switch p.kind {
		case pieceLiteral:
			for _, b := range []byte(p.text.in(text)) {
				if strings.IndexByte("()^$|*+?.[]\\{}\x00", b) >= 0 {
					out.WriteByte('\\')
				}
				out.WriteByte(b)
			}
		case pieceRegex:
			out.WriteString(c.regexes[p.index].text)
		case pieceOpen:
			out.WriteByte('(')
		case pieceClose, pieceDefineString, pieceDefineNumber:
			out.WriteByte(')')
		case pieceBackref:
			out.WriteString(`\` + strconv.Itoa(int(p.group)))
		}
	}
	return out.String()
}
