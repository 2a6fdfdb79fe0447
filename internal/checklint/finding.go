package checklint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Finding is a place where a test does less than it seems to.
type Finding struct {
	Rule Rule
	Span
	Message  string   // the cause
	Evidence []string // what was seen, where the message is not proof enough
	Fix      string   // the likely way out
	Edits    []Edit   // that way out, if it is the only obvious one
	// Unchecked means that another verdict is likely with LLVM's tools, so even a suite that keeps
	// lit's verdicts must not pass.
	Unchecked bool
}

// Messages shows a finding in its test's file, and then its evidence and its fix.
func (f Finding) Messages(file *source.File, severity source.Severity) []source.Message {
	head := source.Message{Place: file.Name, Severity: severity, Text: fmt.Sprintf("%s [%s]", f.Message, f.Rule)}
	if offset, ok := file.Offset(f.Line, f.Col); ok {
		head.File, head.Offset, head.Ranges = file, offset, []source.Range{{Start: offset, End: offset + f.Width}}
	}
	messages := []source.Message{head}
	for _, note := range f.Notes() {
		messages = append(messages, source.Message{Severity: source.Note, Text: note})
	}
	return messages
}

// Notes returns the evidence, and then the fix if there is one.
func (f Finding) Notes() []string {
	if f.Fix == "" {
		return f.Evidence
	}
	return append(slices.Clip(f.Evidence), f.Fix)
}

// FullText returns the message and the notes, a line for each.
func (f Finding) FullText() string {
	return strings.Join(append([]string{f.Message}, f.Notes()...), "\n")
}

// WaiverName starts a comment that waives a finding on the line below it.
const WaiverName = "lint-allow"

// Waiver returns the start of that comment for this finding.
func (f Finding) Waiver() string { return WaiverName + ": " + string(f.Rule) }

// WaivedRule returns the rule that a line's waiver names, if it has one.
func WaivedRule(line string) (rule Rule, ok bool) {
	_, rest, ok := strings.Cut(line, WaiverName+":")
	rest = strings.TrimSpace(rest)
	return Rule(rest[:prose.WordLength(rest)]), ok
}

// isWaived reports whether one of the waivers straight above a finding names its rule.
func (f Finding) isWaived(file *source.File) bool {
	const mostWaivers = 32 // more than there are rules
	for line := f.Line - 1; line >= f.Line-mostWaivers; line-- {
		rule, ok := WaivedRule(string(file.Line(line)))
		if !ok || rule == f.Rule {
			return ok
		}
	}
	return false
}
