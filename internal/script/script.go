package script

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Keyword starts a directive.
type Keyword string

// The keywords, as a test spells them.
const (
	Run          Keyword = "RUN:"
	Define       Keyword = "DEFINE:"
	Redefine     Keyword = "REDEFINE:"
	Requires     Keyword = "REQUIRES:"
	Unsupported  Keyword = "UNSUPPORTED:"
	XFail        Keyword = "XFAIL:"
	AllowRetries Keyword = "ALLOW_RETRIES:"
	End          Keyword = "END."
)

var keywords = [...]Keyword{Run, Define, Redefine, Requires, Unsupported, XFail, AllowRetries, End}

// Pos is a place in a test file. Lines and byte columns count from 1; zero means no place.
type Pos struct{ Line, Col int }

// Directive is a keyword and its text, with any continuation lines joined.
type Directive struct {
	Keyword Keyword
	Pos         // where the text starts, past the keyword and any spaces
	EndLine int // the line of the last continuation
	Text    string
}

// Script holds the directives of one test.
type Script struct {
	Steps []Directive // RUN, DEFINE and REDEFINE, in order

	// Each of these holds one expression for each directive's comma-separated item.
	Requires, Unsupported, XFail []Directive

	Retries    int  // the value of ALLOW_RETRIES
	HasRetries bool // whether the test has that directive
	EndLine    int  // the line of END., or zero
}

// Error is a fault in a test's directives.
type Error struct {
	Pos
	Msg string

	transcript string // what lit prints, if that is not Msg
}

// Error returns the message without its place.
func (e *Error) Error() string { return e.Msg }

// Transcript returns the output that lit gives the unresolved test.
func (e *Error) Transcript() string { return cmp.Or(e.transcript, e.Msg) }

// ErrNoRun is the error of [Parse] for a file with no RUN line. The script comes with it,
// because a suite with preamble commands can run such a file.
var ErrNoRun = &Error{Msg: "Test has no 'RUN:' line"}

// Parse reads the directives in a test's text. Its errors are of type *[Error].
func Parse(text []byte) (*Script, error) {
	s := &Script{}
	var secondRetries Pos
	var earlier strings.Builder
	for d := range scan(text) {
		var err error
		switch d.Keyword {
		case Run:
			s.addRun(d, &earlier)
		case Define, Redefine:
			err = s.addDefinition(d, &earlier)
		case Requires:
			s.Requires, err = addConditions(s.Requires, d)
		case Unsupported:
			s.Unsupported, err = addConditions(s.Unsupported, d)
		case XFail:
			s.XFail, err = addConditions(s.XFail, d)
		case AllowRetries:
			if s.HasRetries {
				secondRetries = d.Pos
			}
			s.HasRetries = true
			if s.Retries, err = strconv.Atoi(strings.TrimSpace(d.Text)); err != nil {
				err = fmt.Errorf("INTEGER parser requires the input to be an integer (got %s)", d.Text)
			}
		case End:
			if strings.TrimSpace(d.Text) == "" {
				s.EndLine = d.Line
			}
		}
		if err != nil {
			return nil, d.fault(err)
		}
		if s.EndLine != 0 {
			break
		}
	}
	if !slices.ContainsFunc(s.Steps, func(d Directive) bool { return d.Keyword == Run }) {
		return s, ErrNoRun
	}
	if err := s.checkTerminated(); err != nil {
		return nil, err
	}
	if secondRetries.Line != 0 {
		return nil, &Error{Pos: secondRetries, Msg: "Test has more than one ALLOW_RETRIES lines"}
	}
	return s, nil
}

// LoneCarriageReturn and LineEndingsFix describe a line that only an editor takes to have ended.
const (
	LoneCarriageReturn = "this line ends in a carriage return alone, so what follows is read as a part of it"
	LineEndingsFix     = "save the file with LF or CRLF line endings"
)

// fault places an error at the directive. If that has swallowed the next line, it blames the line ending.
func (d *Directive) fault(err error) *Error {
	fault := &Error{Pos: d.Pos, Msg: err.Error(), transcript: fmt.Sprintf("%v\nin %s directive on test line %d", err, d.Keyword, d.Line)}
	if end := strings.IndexByte(strings.TrimLeft(d.Text, " \t"), '\r'); end >= 0 {
		fault.Col, fault.Msg = d.Col+end, LoneCarriageReturn+"; "+LineEndingsFix
	}
	return fault
}

// scan yields the first keyword of each line that has one.
func scan(text []byte) func(yield func(Directive) bool) {
	return func(yield func(Directive) bool) {
		var next keywordOffsets
		for k := range next {
			next[k] = -1
		}
		for at, line := 0, 1; ; {
			first := next.advance(text, at)
			if next[first] == len(text) {
				return
			}
			start := next[first] + len(keywords[first])
			line += bytes.Count(text[at:start], []byte{'\n'})
			rest, _, _ := bytes.Cut(text[start:], []byte{'\n'})
			at = start + len(rest)
			indent := len(rest) - len(bytes.TrimLeft(rest, " \t"))
			pos := Pos{line, start - bytes.LastIndexByte(text[:start], '\n') + indent}
			if !yield(Directive{keywords[first], pos, line, string(bytes.TrimRight(rest, "\r"))}) {
				return
			}
		}
	}
}

// keywordOffsets has where each keyword next occurs in a text, or the text's length.
// Directives are a small part of a file, so searching for each keyword beats reading by line.
type keywordOffsets [len(keywords)]int

// advance moves on the offsets that lie before at, and returns the index of the least.
func (next *keywordOffsets) advance(text []byte, at int) (first int) {
	for k, keyword := range keywords {
		if next[k] < at {
			next[k] = len(text)
			if i := bytes.Index(text[at:], []byte(keyword)); i >= 0 {
				next[k] = at + i
			}
		}
		if next[k] < next[first] {
			first = k
		}
	}
	return first
}

func (d *Directive) continues() bool { return strings.HasSuffix(d.Text, `\`) }

// lines describes the directive's extent in lit's words.
func (d *Directive) lines() string {
	if d.Line == d.EndLine {
		return fmt.Sprintf("at line %d", d.Line)
	}
	return fmt.Sprintf("from line %d to %d", d.Line, d.EndLine)
}

// continued returns the last directive of a list, if it awaits a line with this keyword.
func continued(list []Directive, keyword Keyword) *Directive {
	if n := len(list); n > 0 && list[n-1].Keyword == keyword && list[n-1].continues() {
		return &list[n-1]
	}
	return nil
}

// extend adds a continuation line. Until the last one, the text so far waits in earlier, so that
// a directive of many lines is copied only once.
func (d *Directive) extend(next Directive, earlier *strings.Builder) {
	d.Text = next.Text
	d.EndLine = next.Line
	if !d.continues() {
		d.Text = earlier.String() + d.Text
		earlier.Reset()
	}
}

func trimEnd(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }

func (s *Script) addRun(d Directive, earlier *strings.Builder) {
	d.Text = trimEnd(expandLineNumbers(d.Text, d.Line))
	if last := continued(s.Steps, Run); last != nil {
		earlier.WriteString(last.Text[:len(last.Text)-1])
		last.extend(d, earlier)
		return
	}
	s.Steps = append(s.Steps, d)
}

func (s *Script) addDefinition(d Directive, earlier *strings.Builder) error {
	d.Text = strings.TrimSpace(expandLineNumbers(d.Text, d.Line))
	last := continued(s.Steps, d.Keyword)
	switch {
	case last == nil:
		s.Steps = append(s.Steps, d)
		last = &d
	case d.Text == "":
		return errors.New("Substitution's continuation is empty") //nolint:staticcheck // lit's text
	default:
		if text := trimEnd(last.Text[:len(last.Text)-1]); text != "" {
			earlier.WriteString(text + " ")
		}
		last.extend(d, earlier)
	}
	if last.continues() {
		return nil
	}
	if !strings.Contains(last.Text, "=") {
		return errors.New("Substitution's definition does not contain '='") //nolint:staticcheck // lit's text
	}
	if name, _ := last.definition(); !isSubstitutionName(name) {
		//nolint:staticcheck // lit's text
		return errors.New("Substitution name '" + name + "' is malformed as it must start with '%{', " +
			"it must end with '}', and the rest must start with a letter or underscore and contain " +
			"only alphanumeric characters, hyphens, underscores, and colons")
	}
	return nil
}

// definition returns the two sides of a DEFINE or REDEFINE directive.
func (d *Directive) definition() (name, value string) {
	name, value, _ = strings.Cut(d.Text, "=")
	return strings.TrimSpace(name), strings.TrimSpace(value)
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	digits  = "0123456789"
)

func isSubstitutionName(name string) bool {
	inner, ok := strings.CutPrefix(name, "%{")
	return ok && strings.IndexAny(inner, letters) == 0 && strings.TrimLeft(inner, letters+digits+"-:") == "}"
}

// addConditions appends the comma-separated expressions of a directive to a list.
func addConditions(list []Directive, d Directive) ([]Directive, error) {
	last := continued(list, d.Keyword)
	col := d.Col
	for item := range strings.SplitSeq(strings.TrimLeft(d.Text, " \t"), ",") {
		d.Text = strings.TrimSpace(item)
		d.Col = col + strings.Index(item, d.Text)
		col += len(item) + 1
		if d.Text == "" {
			continue
		}
		if last != nil {
			last.Text, last.EndLine = last.Text[:len(last.Text)-1]+d.Text, d.Line
			last = nil
		} else {
			list = append(list, d)
		}
		if added := &list[len(list)-1]; added.Text != "*" && !added.continues() {
			if _, err := Features(nil).Eval(added.Text); err != nil {
				return nil, err
			}
		}
	}
	return list, nil
}

func (s *Script) checkTerminated() error {
	for _, d := range s.Steps {
		if d.continues() {
			msg := fmt.Sprintf(`Test has unterminated '%s' directive (with '\') %s`, d.Keyword, d.lines())
			return &Error{Pos: d.Pos, Msg: msg}
		}
	}
	for _, list := range [...][]Directive{s.XFail, s.Requires, s.Unsupported} {
		for _, d := range list {
			if d.continues() {
				return &Error{Pos: d.Pos, Msg: fmt.Sprintf(`Test has unterminated '%s' lines (with '\')`, d.Keyword)}
			}
		}
	}
	return nil
}

// expandLineNumbers replaces %(line), %(line+N) and %(line-N).
func expandLineNumbers(text string, line int) string {
	const opening = "%(line"
	if !strings.Contains(text, opening) {
		return text
	}
	parts := strings.Split(text, opening)
	for i, part := range parts[1:] {
		inner, rest, closed := strings.Cut(part, ")")
		if offset, ok := lineOffset(inner); closed && ok {
			parts[i+1] = strconv.Itoa(line+offset) + rest
		} else {
			parts[i+1] = opening + part
		}
	}
	return strings.Join(parts, "")
}

func lineOffset(text string) (int, bool) {
	if text == "" {
		return 0, true
	}
	text = strings.TrimLeft(text, " ")
	if strings.IndexAny(text, "+-") != 0 {
		return 0, false
	}
	offset, err := strconv.Atoi(text[:1] + strings.TrimLeft(text[1:], " "))
	return offset, err == nil
}
