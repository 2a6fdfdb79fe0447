package harness

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/mlirtest/mlirtest/harness/internal/report"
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

// readKnownBug checks the test's KNOWN-BUG line, and puts it in force if its XFAIL line holds.
func (r *Result) readKnownBug(xfail bool) error {
	places, lines := r.knownBugLines()
	if len(places) == 0 {
		return nil
	}
	words := lines[0]
	wellFormed := len(words) >= 2 && slices.Contains([]Symptom{Crash, Hang, Error, WrongOutput}, Symptom(words[0]))
	switch {
	case !wellFormed && len(r.Script.XFail) == 0 && !r.Test.Suite.Native:
		return nil // a comment, in a suite that was written for lit
	case !wellFormed:
		return &script.Error{Pos: places[0], Msg: "expected 'KNOWN-BUG: crash|hang|error|wrong-output URL'"}
	case len(places) > 1:
		return &script.Error{Pos: places[1], Msg: "a test can have only one KNOWN-BUG line; give each bug its own test"}
	case len(r.Script.XFail) == 0:
		return &script.Error{
			Pos: places[0], Msg: "KNOWN-BUG needs an 'XFAIL: *' line beside it, so that lit expects the failure too",
		}
	case xfail:
		r.KnownBug = &report.KnownBug{Kind: words[0], URL: words[1]}
		if r.Limit == 0 && Symptom(words[0]) == Hang {
			r.Limit = hangLimit
		}
	}
	return nil
}

// judgeKnownBug accepts only the failure that the test's KNOWN-BUG line names.
func (r *Result) judgeKnownBug() {
	places, _ := r.knownBugLines()
	bug := r.KnownBug
	switch symptom := r.Symptom(); {
	case symptom == Symptom(bug.Kind):
		r.Code = report.XFail
	case r.Code == report.Pass:
		r.Code = report.XPass
		r.addFault(places[0], "this known bug is fixed; remove the KNOWN-BUG and XFAIL lines, and close "+bug.URL)
	case symptom != "":
		r.addFault(places[0],
			fmt.Sprintf("this known bug is recorded as '%s', but the test now fails with '%s'", bug.Kind, symptom))
	case r.Code == report.Fail:
		r.addFault(places[0], fmt.Sprintf("this known bug is recorded as '%s', but a command could not be run", bug.Kind))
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
	if slices.ContainsFunc(pipeline.Stages, func(s shell.Stage) bool { return s.NotFound || s.Refused }) {
		return ""
	}
	stage := culprit(pipeline)
	switch {
	case stage == nil:
		return ""
	case crashed(stage.RawStatus):
		return Crash
	case stage.Negated || isChecker(stage) || onlyLacksDiagnostics(stage.Stderr.Bytes()):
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
		return culprit(pipeline)
	}
	return nil
}

// culprit returns the stage that a pipeline's failure stems from: one that crashed, or else the
// first that failed for a reason other than that its reader had gone.
func culprit(pipeline *shell.PipelineResult) *shell.Stage {
	for _, guilty := range []func(s shell.Stage) bool{
		func(s shell.Stage) bool { return s.Status != 0 && (s.NotFound || crashed(s.RawStatus)) },
		func(s shell.Stage) bool { return s.Status != 0 && !lostReader(s.RawStatus) },
		func(s shell.Stage) bool { return s.Status != 0 },
	} {
		if i := slices.IndexFunc(pipeline.Stages, guilty); i >= 0 {
			return &pipeline.Stages[i]
		}
	}
	return nil
}

// A shell, such as a wrapper script, reports its child's signal as this plus the signal's number.
const signalBase = 128

// lostReader reports whether a status means SIGPIPE, or LLVM's own exit on that signal.
func lostReader(status int) bool {
	const sigpipe, exIOErr = 13, 74
	return status == -sigpipe || status == signalBase+sigpipe || status == exIOErr
}

func crashed(status int) bool {
	const lastSignal, firstWindowsException = 31, 0x80000000
	signalled := status < 0 || signalBase < status && status <= signalBase+lastSignal
	return !lostReader(status) && (signalled || int64(status) >= firstWindowsException)
}

// isChecker reports whether a stage only examines what another wrote.
func isChecker(stage *shell.Stage) bool {
	if len(stage.Args) == 0 {
		return false
	}
	if slices.ContainsFunc(stage.Args, func(arg string) bool { return strings.HasPrefix(arg, "--same-as") }) {
		return true // our mlir-runner, comparing two programs
	}
	name, _, _ := strings.Cut(shell.ProgramName(stage.Args[0]), "-") // FileCheck-22
	return slices.Contains([]string{"FileCheck", "filecheck", "diff", "cmp", "grep", "count", "test"}, name)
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
	case crashed(run.Status) || says("Stack dump:"):
		return Crash
	case says("error: CHECK") || says(" found in input") || onlyLacksDiagnostics(stderr):
		return WrongOutput
	}
	return Error
}
