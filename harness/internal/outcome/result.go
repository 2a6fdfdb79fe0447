// Package outcome holds what came of one test, and reads its commands for the cause of a failure.
package outcome

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Result is a test's verdict, with as much of the evidence as it got far enough to produce.
type Result struct {
	report.Result

	File     *source.File     // the test's text
	Script   *script.Script   // its directives
	Commands []script.Command // its RUN lines after substitution
	Shell    *shell.Result    // what they did on the last attempt
	Limit    time.Duration    // the time limit of each attempt, or zero

	// PassInputs holds, under --verify-execution, the text that each stage that ran passes had read.
	PassInputs map[*shell.Stage][]byte
	// FailedAttempts says what went wrong in each attempt before the last.
	FailedAttempts []string
	// Faults are the reasons for the verdict that lie in the test itself, not in a command's status.
	Faults []source.Message
	// NotUpdated says why --update or --update-diagnostics left a failing test as it was.
	NotUpdated string
}

// Passed reports whether the test passed, at once or when it was retried.
func (r *Result) Passed() bool { return r.Code == report.Pass || r.Code == report.FlakyPass }

// FailedAsExpected reports whether the test failed as its XFAIL or KNOWN-BUG line says.
func (r *Result) FailedAsExpected() bool { return r.Code == report.XFail }

// Transcript returns the output that lit would give the test, followed by our own findings.
func (r *Result) Transcript() string {
	var text strings.Builder
	if r.Shell != nil {
		text.WriteString(r.Shell.Transcript(r.Limit))
	} else if r.Output != "" {
		return r.Output // lit's wording of the same fault
	}
	text.WriteString(r.Output)
	for _, fault := range r.Faults {
		text.WriteString(fault.String())
	}
	if r.NotUpdated != "" {
		text.WriteString("note: not updated: " + r.NotUpdated + "\n")
	}
	for i, attempt := range r.FailedAttempts {
		fmt.Fprintf(&text, "\nAttempt %d failed:\n%s", i+1, attempt)
	}
	return text.String()
}

// Unresolved records an error that keeps a test from having a verdict.
func (r *Result) Unresolved(err error) {
	r.Code, r.Output = report.Unresolved, err.Error()
	var at script.Pos
	if bad, ok := errors.AsType[*script.Error](err); ok {
		r.Output, at = bad.Transcript(), bad.Pos
	}
	r.AddFault(at, err.Error())
}

// AddFault records an error at a place in the test.
func (r *Result) AddFault(at script.Pos, text string) {
	r.Faults = append(r.Faults, r.MessageAt(at, text))
}

// MessageAt returns an error at a place in the test, or about the whole test if the place is zero.
func (r *Result) MessageAt(at script.Pos, text string) source.Message {
	message := source.Message{Place: r.Test.SourcePath(), Text: text}
	if r.File != nil {
		message.Place = r.File.Name
		if offset, ok := r.File.Offset(at.Line, at.Col); ok {
			message.File, message.Offset = r.File, offset
		}
	}
	return message
}
