package shell

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// Pipeline is commands joined by "|".
type Pipeline struct {
	// Op joins the pipeline to those before it on the line: "&&", "||", ";", "&", or "" if it is first.
	Op       string
	Commands []Command
}

// Command is one stage of a pipeline.
type Command struct {
	Words     []Word     // never empty; a group's only word is its "("
	Group     []Pipeline // the list between parentheses, if the command is one
	Redirects []Redirect
}

const groupName = "("

// maxGroupDepth bounds the recursion of the parser and of the shell.
const maxGroupDepth = 100

// Word is an argument, with its quotes and escapes removed.
type Word struct {
	Text   string
	Offset int // where it starts in the line
	// Glob is the word as a pattern, in which each quoted glob character is in brackets.
	// It is "" if the word has no unquoted * or ?.
	Glob string
}

// Redirect connects a stream to a file or to another stream.
type Redirect struct {
	FD     int    // the number before the operator, or -1
	Op     string // "<", ">", ">>", ">&", "&>", "<&" or "<<"
	Target Word
}

// SyntaxError is a line that the shell cannot parse.
type SyntaxError struct {
	Offset int // in the line
	Msg    string
}

func (e *SyntaxError) Error() string { return e.Msg }

// Parse parses one command line. A blank line has no pipelines. The error is a *[SyntaxError].
func Parse(line string) ([]Pipeline, error) {
	p := parser{line: line}
	p.skipSpace()
	if p.atEnd() {
		return nil, nil
	}
	list := p.list()
	if p.err != nil {
		return nil, p.err
	}
	return list, nil
}

// Spelling returns the word as it is written in the line that it was parsed from.
func (w Word) Spelling(line string) string {
	p := parser{line: line, at: w.Offset}
	p.word()
	return line[w.Offset:p.at]
}

// Flatten returns the pipelines of a list, and before each of them those in its groups.
func Flatten(list []Pipeline) (all []Pipeline) {
	for _, pipeline := range list {
		for _, command := range pipeline.Commands {
			all = append(all, Flatten(command.Group)...)
		}
		all = append(all, pipeline)
	}
	return all
}

type parser struct {
	line string
	at   int
	err  *SyntaxError

	groups     int // how many are open
	textParens int // how many ( in this command's words still lack their )
}

// list parses up to the end of the line, or of the open group.
func (p *parser) list() []Pipeline {
	list := []Pipeline{{}}
	for p.err == nil {
		command, op := p.command()
		if op == "|&" {
			command.Redirects, op = append(command.Redirects, Redirect{2, ">&", Word{Text: "1", Offset: p.at}}), "|"
		}
		last := &list[len(list)-1]
		last.Commands = append(last.Commands, command)
		p.skipSpace()
		if op == "" || op == ";" && p.atGroupEnd() {
			break
		}
		if op != "|" {
			list = append(list, Pipeline{Op: op})
		}
	}
	return list
}

// atGroupEnd reports whether the next character closes a group. Any other parenthesis is text.
func (p *parser) atGroupEnd() bool {
	return p.groups > 0 && p.textParens == 0 && !p.atEnd() && p.line[p.at] == ')'
}

func (p *parser) group() Command {
	start := p.at
	if p.groups == maxGroupDepth {
		p.fail(start, "parentheses may nest only %d deep", maxGroupDepth)
		return Command{}
	}
	p.at++
	p.groups++
	list := p.list()
	if p.atGroupEnd() {
		p.at++
	} else {
		p.fail(start, "this ( is never closed")
	}
	p.groups--
	return Command{Words: []Word{{Text: groupName, Offset: start}}, Group: list}
}

func (p *parser) fail(offset int, format string, args ...any) {
	if p.err == nil {
		p.err = &SyntaxError{offset, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.line)
}

func (p *parser) atEnd() bool { return p.at == len(p.line) }

func isSpace(c byte) bool    { return c == ' ' || '\t' <= c && c <= '\r' }
func isOperator(c byte) bool { return c == '|' || c == '&' || c == ';' || c == '<' || c == '>' }

func (p *parser) skipSpace() {
	for !p.atEnd() && isSpace(p.line[p.at]) {
		p.at++
	}
}

// command parses a command, and returns the operator that ends it, or "" at the end of its list.
func (p *parser) command() (c Command, op string) {
	p.textParens = 0
	p.skipSpace()
	if strings.HasPrefix(p.line[p.at:], groupName) {
		c = p.group()
	} else {
		c.Words = append(make([]Word, 0, 4), p.requiredWord("a command"))
	}
	for p.skipSpace(); !p.atEnd() && !p.atGroupEnd(); p.skipSpace() {
		fd := p.descriptor()
		if !isOperator(p.line[p.at]) {
			if c.Group != nil {
				p.fail(p.at, "expected an operator or a redirection after ')'")
			}
			c.Words = append(c.Words, p.word())
			continue
		}
		op = p.operator()
		if !strings.ContainsAny(op, "<>") {
			return c, op
		}
		c.Redirects = append(c.Redirects, Redirect{fd, op, p.requiredWord("a file name after '" + op + "'")})
	}
	return c, ""
}

// descriptor consumes the number that starts a redirection such as "2>", or returns -1.
func (p *parser) descriptor() int {
	end := p.at
	for end < len(p.line) && ascii.IsDigit(p.line[end]) {
		end++
	}
	if end == p.at || end == len(p.line) || p.line[end] != '<' && p.line[end] != '>' {
		return -1
	}
	fd, _ := strconv.Atoi(p.line[p.at:end]) // out of range gives the largest int, which is as unsupported
	p.at = end
	return fd
}

func (p *parser) operator() string {
	op := p.line[p.at:min(p.at+2, len(p.line))]
	switch op {
	case "||", "|&", "&&", "&>", ">&", ">>", "<&", "<<":
	default:
		op = op[:1]
	}
	p.at += len(op)
	return op
}

func (p *parser) requiredWord(what string) Word {
	p.skipSpace()
	w := p.word()
	if w.Text == "" {
		p.fail(w.Offset, "expected %s", what)
	}
	return w
}

func (p *parser) word() Word {
	w := Word{Offset: p.at}
	var text, pattern strings.Builder
	isGlob := false
	for {
		start := p.at
		for ; !p.atEnd() && !p.endsPlainText(w.Offset); p.at++ {
			isGlob = isGlob || p.line[p.at] == '*' || p.line[p.at] == '?'
			switch p.line[p.at] {
			case '(':
				p.textParens++
			case ')':
				p.textParens--
			}
		}
		plain := p.line[start:p.at]
		if p.atEnd() || isSpace(p.line[p.at]) || isOperator(p.line[p.at]) || p.atGroupEnd() {
			// With nothing before it, the word is a slice of the line and costs no copy.
			w.Text = text.String() + plain
			if isGlob {
				w.Glob = pattern.String() + plain
			}
			return w
		}
		quoted := p.quoted()
		text.WriteString(plain)
		text.WriteString(quoted)
		pattern.WriteString(plain)
		pattern.WriteString(escapeGlob(quoted))
	}
}

func (p *parser) endsPlainText(wordStart int) bool {
	c := p.line[p.at]
	if c == '\\' {
		// Suites rely on lit keeping the backslash that starts a word, as in `grep \.text`.
		return p.at > wordStart && runtime.GOOS != "windows"
	}
	return c == '\'' || c == '"' || isSpace(c) || isOperator(c) || p.atGroupEnd()
}

// quoted consumes an escaped character or a string in quotes, and returns its text.
func (p *parser) quoted() string {
	start := p.at
	quote := p.line[start]
	if quote == '\\' {
		p.at += 2
		if p.at > len(p.line) {
			p.fail(start, "nothing follows this backslash")
		}
		return p.line[start+1 : p.at]
	}
	var text []byte
	for p.at++; !p.atEnd(); p.at++ {
		c := p.line[p.at]
		if c == quote {
			p.at++
			return string(text)
		}
		if c == '\\' && quote == '"' && p.at+1 < len(p.line) && strings.IndexByte(`"\$`, p.line[p.at+1]) >= 0 {
			p.at++
		}
		text = append(text, p.line[p.at])
	}
	p.fail(start, "this %c is never closed", quote)
	return ""
}
