package outcome

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Symptom is a way in which a test can fail, as a KNOWN-BUG line names it.
type Symptom string

// The symptoms.
const (
	Crash       Symptom = "crash"        // a command was ended by a signal, or panicked
	Hang        Symptom = "hang"         // the test reached its time limit
	Error       Symptom = "error"        // a tool refused its input
	WrongOutput Symptom = "wrong-output" // the tools ran, and a check of their output failed
)

const knownBugKeyword = "KNOWN-BUG:"

// causeKey starts the part of the line that says which failure it is, as a quoted string.
const causeKey = " fails-with="

// hangLimit ends a known hang in a suite that has no time limit.
const hangLimit = time.Minute

// knownBugLines returns the place and the words of each KNOWN-BUG line. Prose that mentions
// the keyword after other words is not one.
func (r *Result) knownBugLines() (places []script.Pos, words [][]string) {
	text := r.File.Data
	for at := 0; ; at += len(knownBugKeyword) {
		i := bytes.Index(text[at:], []byte(knownBugKeyword))
		if i < 0 {
			return places, words
		}
		at += i
		line, col := r.File.Position(at)
		whole := r.File.Line(line)
		if !bytes.ContainsFunc(whole[:col-1], unicode.IsLetter) && (r.Script.EndLine == 0 || line < r.Script.EndLine) {
			places = append(places, script.Pos{Line: line, Col: col})
			words = append(words, strings.Fields(string(whole[col-1+len(knownBugKeyword):])))
		}
	}
}

// ReadKnownBug checks the test's KNOWN-BUG line, and puts it in force if its XFAIL line holds.
func (r *Result) ReadKnownBug(xfail bool) error {
	places, lines := r.knownBugLines()
	if len(places) == 0 {
		return nil
	}
	words := lines[0]
	recorded, wellQuoted := recordedCause(string(r.File.Line(places[0].Line)))
	wellFormed := len(words) >= 2 && !strings.HasPrefix(" "+words[1], causeKey) && slices.Contains([]Symptom{Crash, Hang, Error, WrongOutput}, Symptom(words[0]))
	switch {
	case !wellFormed && len(r.Script.XFail) == 0 && !r.Test.Suite.Native:
		return nil // a comment, in a suite that was written for lit
	case !wellFormed:
		return &script.Error{Pos: places[0], Msg: "expected 'KNOWN-BUG: crash|hang|error|wrong-output URL'"}
	case !wellQuoted:
		return &script.Error{Pos: places[0], Msg: `expected text in double quotes after 'fails-with='`}
	case len(places) > 1:
		return &script.Error{Pos: places[1], Msg: "a test can have only one KNOWN-BUG line; give each bug its own test"}
	case len(r.Script.XFail) == 0:
		return &script.Error{
			Pos: places[0], Msg: "KNOWN-BUG needs an 'XFAIL: *' line beside it, so that lit expects the failure too",
		}
	case xfail:
		r.KnownBug = &report.KnownBug{Kind: words[0], URL: words[1], Cause: recorded}
		if r.Limit == 0 && Symptom(words[0]) == Hang {
			r.Limit = hangLimit
		}
	}
	return nil
}

// recordedCause returns the cause on a KNOWN-BUG line, if it has one, and false if that is malformed.
func recordedCause(line string) (string, bool) {
	_, rest, found := strings.Cut(strings.ReplaceAll(line, "\t", " "), causeKey)
	if !found {
		return "", true
	}
	quoted, _ := strconv.QuotedPrefix(rest) // Unquote refuses the empty result of a failure
	text, err := strconv.Unquote(quoted)
	return text, err == nil
}

// JudgeKnownBug accepts only the failure that the test's KNOWN-BUG line names.
func (r *Result) JudgeKnownBug() {
	places, _ := r.knownBugLines()
	bug := r.KnownBug
	switch symptom := r.Symptom(); {
	case symptom == Symptom(bug.Kind) && !r.failsWith(bug.Cause):
		r.AddFault(places[0], fmt.Sprintf("this known bug is recorded as failing with %q, but the test now fails with %q",
			bug.Cause, r.Cause()))
	case symptom == Symptom(bug.Kind):
		r.Code = report.XFail
	case r.Code == report.Pass:
		r.Code = report.XPass
		r.AddFault(places[0], "this known bug is fixed; remove the KNOWN-BUG and XFAIL lines, and close "+bug.URL)
	case symptom != "":
		r.AddFault(places[0],
			fmt.Sprintf("this known bug is recorded as '%s', but the test now fails with '%s'", bug.Kind, symptom))
	case r.Code == report.Fail:
		r.AddFault(places[0], fmt.Sprintf("this known bug is recorded as '%s', but a command could not be run", bug.Kind))
	}
}

// Symptom returns how the test's commands failed. It is empty if they passed, or if one of them
// could not be run at all.
func (r *Result) Symptom() Symptom {
	run := r.Shell
	switch {
	case run == nil || run.Err != nil:
		return ""
	case run.Stopped:
		return Hang
	case run.Status == 0:
		return ""
	}
	_, pipeline := run.Failure()
	if pipeline == nil {
		return externalSymptom(run)
	}
	if slices.ContainsFunc(pipeline.Stages, func(s shell.Stage) bool { return s.NotFound || s.Refused || s.BadRedirect }) {
		return ""
	}
	stage := Culprit(pipeline)
	switch {
	case stage == nil:
		return ""
	case Crashed(stage.RawStatus):
		return Crash
	case stage.Negated || invocation.Command(stage.Args).OnlyExamines() || onlyLacksDiagnostics(stage.Stderr.Bytes()):
		return WrongOutput
	}
	return Error
}

// Culprit returns the command that the test's failure stems from, or nil if none is known.
func (r *Result) Culprit() *shell.Stage {
	if r.Shell == nil {
		return nil
	}
	if _, pipeline := r.Shell.Failure(); pipeline != nil {
		return Culprit(pipeline)
	}
	return nil
}

// onlyLacksDiagnostics reports whether --verify-diagnostics failed a tool for accepting its input.
func onlyLacksDiagnostics(stderr []byte) bool {
	return bytes.Contains(stderr, []byte("was not produced")) && !bytes.Contains(stderr, []byte("unexpected error"))
}

// externalSymptom makes do with a shell's one status and its standard error.
func externalSymptom(run *shell.Result) Symptom {
	const notExecutable, notFound = 126, 127
	stderr := run.Stderr.Bytes()
	says := func(text string) bool { return bytes.Contains(stderr, []byte(text)) }
	switch {
	case run.Status == notExecutable || run.Status == notFound || says(": command not found"):
		return ""
	case Crashed(run.Status) || says("Stack dump:"):
		return Crash
	case says("error: CHECK") || says(" found in input") || onlyLacksDiagnostics(stderr):
		return WrongOutput
	}
	return Error
}
