package miscompile

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// waiverName starts a comment that says that a difference is intended. A function or a pass follows it.
const waiverName = "execution-differs:"

// A difference is a function whose behaviour a step has changed.
type difference struct {
	comparison.Function
	suspects []string // the passes of which one is at fault
	step     *step
	place    place
}

// A place is the part of the test's file that a chunk stems from.
type place struct {
	text   []byte
	offset int
}

// placeOf returns the whole test, unless that has as many chunks as the step's input.
func (c *check) placeOf(s *step, chunk int) place {
	if s.testChunks == nil {
		s.testChunks = verifydiag.Split(io.Discard, "", c.test.File.Data, s.command.SplitMarker())
	}
	if len(s.testChunks) == len(s.chunks) {
		return place{s.testChunks[chunk].Text, s.testChunks[chunk].Offset}
	}
	return place{text: c.test.File.Data}
}

// waived returns the functions and passes that the waivers in a text name. A waiver's reason starts at
// its first other word, and waives nothing that it mentions.
func waived(text []byte) (names []string) {
	for line := range bytes.Lines(text) {
		comment, isComment := bytes.CutPrefix(bytes.TrimSpace(line), []byte("//"))
		rest, isWaiver := bytes.CutPrefix(bytes.TrimSpace(comment), []byte(waiverName))
		if !isComment || !isWaiver {
			continue
		}
		for _, word := range strings.Fields(strings.ReplaceAll(string(rest), ",", " ")) {
			if strings.HasPrefix(word, "@") || strings.HasPrefix(word, "--") {
				names = append(names, word)
			} else if word != "and" {
				break
			}
		}
	}
	return names
}

func (p place) waivesFunction(name string) bool { return slices.Contains(waived(p.text), "@"+name) }

// definition returns where in the test a function is defined, or else false.
func (p place) definition(name string) (offset int, ok bool) {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(name, "?"))
	pattern := regexp.MustCompile(`(?m)^[^/\n]*(?:func\b[^/\n@]*(@"?` + quoted + `"?\s*\()|(sym_name = "` + quoted + `"))`)
	match := pattern.FindSubmatchIndex(p.text)
	if match == nil {
		return 0, false
	}
	return p.offset + max(match[2], match[4]), true
}

// reportDifferences fails the test for those that it does not waive.
func (c *check) reportDifferences(differences []difference) {
	const mostShown = 5
	waivers := waived(c.test.File.Data)
	var first *difference
	for _, d := range differences {
		if slices.ContainsFunc(d.suspects, func(pass string) bool { return slices.Contains(waivers, "--"+pass) }) {
			c.tally.Waived++
			continue
		}
		c.tally.Different++
		if c.tally.Different <= mostShown {
			c.test.Faults = append(c.test.Faults, c.messages(d)...)
		}
		if first == nil {
			first = &d
		}
	}
	if first == nil {
		return
	}
	c.test.Code = report.Fail
	note := func(format string, args ...any) {
		c.test.Faults = append(c.test.Faults, source.Message{Severity: source.Note, Text: fmt.Sprintf(format, args...)})
	}
	if more := c.tally.Different - mostShown; more > 0 {
		note("%d more differences are not shown", more)
	}
	note("if a difference is intended, say so in a comment: '// %s @%s REASON' above the function, or '// %[1]s --%[3]s REASON'",
		waiverName, first.Name, first.suspects[len(first.suspects)-1])
}

func (c *check) messages(d difference) []source.Message {
	culprit := "--" + strings.Join(d.suspects, ", --")
	if len(d.suspects) > 1 {
		culprit = "one of " + culprit
	}
	message := c.test.MessageAt(d.step.line, culprit+" changes the behaviour of "+d.Difference)
	offset, defined := d.place.definition(d.Name)
	if !defined {
		return []source.Message{message}
	}
	message.File, message.Offset = c.test.File, offset
	command := c.test.MessageAt(d.step.line, "in this command")
	command.Severity = source.Note
	return []source.Message{message, command}
}

// noteAt returns a line that tells of something that a RUN line's step did not get to compare.
func noteAt(line script.Pos, text string) string {
	return fmt.Sprintf("RUN at line %d: %s", line.Line, text)
}
