package script

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/python"
)

// Substitution replaces text in RUN lines.
type Substitution struct {
	// Pattern is a regular expression in Python's syntax, look-around included, so the regex
	// of a ToolSubst serves as it is.
	Pattern     string
	Replacement string
	// Captures makes \1 and \g<name> in Replacement stand for the pattern's groups, as lit's
	// SubstituteCaptures does. Otherwise Replacement is literal.
	Captures bool
}

// Table is a list of substitutions prepared for use. Make one for each config and share it
// between tests: it is never changed. A nil Table is empty.
type Table []rule

type rule struct {
	pattern     *python.Regexp
	replacement string
	captures    bool
}

// NewTable prepares substitutions, which apply in order. A malformed pattern is the error of the
// first test that needs it.
func NewTable(substitutions []Substitution) Table {
	table := make(Table, len(substitutions))
	for i, s := range substitutions {
		table[i] = rule{python.NewRegexp(s.Pattern), s.Replacement, s.Captures}
	}
	return table
}

// Expansion is what a script's commands depend on besides its own text.
type Expansion struct {
	Source    string // the absolute path of the test: %s
	SourceDir string // %S, if that is not the folder of Source
	TempBase  string // %t without its ".tmp"
	Table     Table
	Features  Features // for %if
	Preamble  []string // commands that come before the first RUN line

	// RecursionLimit, if set, repeats the substitutions until they change nothing, and makes it
	// an error to need more repeats than this.
	RecursionLimit *int
	// QuotePaths keeps %s, %t and their kin within one argument, whatever they contain.
	QuotePaths bool
	// ForwardSlashes writes Windows paths with slashes, for an external shell.
	ForwardSlashes bool

	defined definitions
}

// Command is a RUN line, or a preamble command, after substitution.
type Command struct {
	Pos         // zero for a preamble command
	EndLine int // the line of the last continuation
	Text    string
}

// Label names the command as lit's transcript does.
func (c Command) Label() string {
	if c.Line == 0 {
		return "preamble command line"
	}
	return "RUN: at line " + strconv.Itoa(c.Line)
}

const (
	// percentMark stands for a literal % until all substitutions are done.
	percentMark = "#_MARKER_#"
	// maxCommandSize stops definitions that multiply each other from exhausting memory.
	maxCommandSize = 16 << 20
)

// Expand returns the script's commands with all substitutions applied, except %{readfile:...},
// which is left to the shell. Its errors are of type *[Error].
func (s *Script) Expand(x Expansion) ([]Command, error) {
	commands := make([]Command, 0, len(x.Preamble)+len(s.Steps))
	add := func(d Directive) (err error) {
		c := Command{Pos: d.Pos, EndLine: d.EndLine}
		c.Text, err = x.expand(d.Text)
		commands = append(commands, c)
		return err
	}
	for _, text := range x.Preamble {
		if err := add(Directive{Text: text}); err != nil {
			return nil, raised(Pos{}, err)
		}
	}
	for _, d := range s.Steps {
		var err error
		if d.Keyword == Run {
			err = add(d)
		} else {
			err = x.define(d)
		}
		if err != nil {
			return nil, raised(d.Pos, err)
		}
	}
	return commands, nil
}

// raised returns an error of the kind that lit reports as a Python exception.
func raised(pos Pos, err error) *Error {
	return &Error{Pos: pos, Msg: err.Error(), transcript: fmt.Sprintf("Exception during script execution:\nValueError: %v\n\n", err)}
}

func (x *Expansion) expand(text string) (string, error) {
	// Configs rely on a space before the command, in patterns such as " clang ".
	line := " " + text
	for repeats := 0; ; repeats++ {
		next, err := x.expandOnce(line)
		if err != nil {
			return "", err
		}
		if x.RecursionLimit == nil || next == line {
			return strings.ReplaceAll(strings.TrimSpace(next), percentMark, "%"), nil
		}
		if repeats >= *x.RecursionLimit {
			//nolint:staticcheck // lit's text
			return "", fmt.Errorf("Recursive substitution of '%s' did not complete in the provided recursion limit (%d)",
				strings.TrimSpace(text), *x.RecursionLimit)
		}
		line = next
	}
}

func (x *Expansion) expandOnce(line string) (string, error) {
	line, err := expandConditionals(hidePercents(line), x.Features)
	if err != nil {
		return "", err
	}
	for i := x.defined.lastIn(line, len(x.defined.rules)); i >= 0; i = x.defined.lastIn(line, i) {
		if line, err = x.defined.rules[i].apply(line); err != nil {
			return "", err
		}
	}
	for _, r := range x.Table {
		if line, err = r.apply(line); err != nil {
			return "", err
		}
	}
	return trimEnd(x.expandPaths(line)), nil
}

func (r rule) apply(line string) (string, error) {
	if len(r.replacement) > 1<<10 && strings.Count(line, r.pattern.String()) > maxCommandSize/len(r.replacement) {
		return "", errTooLong()
	}
	next, err := r.pattern.Replace(line, r.replacement, r.captures)
	switch {
	case err != nil:
		return "", err
	case len(next) > maxCommandSize:
		return "", errTooLong()
	case next != line:
		return hidePercents(next), nil
	}
	return line, nil
}

func errTooLong() error {
	return fmt.Errorf("substitutions make this command longer than %d MiB", maxCommandSize>>20)
}

func hidePercents(line string) string { return strings.ReplaceAll(line, "%%", percentMark) }
