package triage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/cause"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// unrunnable is the symptom of a command that could not be started.
const unrunnable harness.Symptom = "unrunnable"

// A failure is how a command went wrong. The zero failure means that it did not.
type failure struct {
	symptom harness.Symptom
	// cause tells failures with one symptom apart. It has nothing that changes as an input shrinks.
	cause    string
	stderr   string
	mismatch *compare.Function // for a wrong value
}

func (f failure) failed() bool { return f.symptom != "" }

func (f failure) same(other failure) bool {
	return f.symptom == other.symptom && f.cause == other.cause
}

// recordedCause returns the cause as a KNOWN-BUG line has it.
func (f failure) recordedCause() string {
	if f.symptom != harness.WrongOutput {
		return cause.Portable(f.cause)
	}
	return cause.Portable("the input has changed the behaviour of " + f.mismatch.String())
}

// String completes "the pass ...".
func (f failure) String() string {
	switch f.symptom {
	case harness.Crash:
		return "crashes: " + f.cause
	case harness.Hang:
		return "hangs"
	case harness.WrongOutput:
		return "changes the behaviour of " + f.mismatch.String()
	case unrunnable:
		return "cannot be run: " + f.cause
	}
	return "fails: " + f.cause
}

// run returns what a command prints for a text.
func (s *session) run(ctx context.Context, limit time.Duration, t trial) (output string, f failure) {
	return s.runLine(ctx, limit, t.text, t.line)
}

// runLine writes a text to a file, and runs the shell line for that file.
func (s *session) runLine(ctx context.Context, limit time.Duration, text string,
	line func(file string) string) (string, failure) {
	output, f := s.runKeepingOutput(ctx, limit, text, line)
	if f.failed() {
		return "", f
	}
	return output, f
}

// runKeepingOutput is like runLine, but also returns what a command printed before it failed.
func (s *session) runKeepingOutput(ctx context.Context, limit time.Duration, text string,
	line func(file string) string) (string, failure) {
	broken := func(err error) (string, failure) { return "", failure{symptom: unrunnable, cause: err.Error()} }
	dir, err := os.MkdirTemp(s.scratch, "")
	if err != nil {
		return broken(err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // or else it goes with the whole scratch folder
	input, output := filepath.Join(dir, "input.mlir"), filepath.Join(dir, "output")
	if err := os.WriteFile(input, []byte(text), 0o666); err != nil {
		return broken(err)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result := harness.Result{Shell: shell.Run(ctx, []script.Command{{Text: line(input) + " > " + quote(output)}}, shell.Options{
		Dir: s.dir, Env: shell.CrashEnv(s.call.Env), Pipefail: true, Resolve: s.resolve, Start: s.warm.NewTest(nil).Start,
	})}
	if result.Shell.Err != nil {
		return broken(result.Shell.Err)
	}
	f := failureOf(&result, strings.NewReplacer(input, s.inputName))
	printed, err := os.ReadFile(output)
	if err != nil && !f.failed() {
		return broken(err)
	}
	return string(printed), f
}

func failureOf(result *harness.Result, names *strings.Replacer) failure {
	f, stage := failure{symptom: result.Symptom()}, result.Culprit()
	if stage == nil || f.symptom == harness.Hang {
		return f
	}
	f.stderr = names.Replace(stage.Stderr.String())
	switch f.symptom {
	case "":
		f.symptom, f.cause = unrunnable, strings.TrimSpace(f.stderr)
	case harness.Crash:
		f.cause = cause.OfCrash(stage.RawStatus, f.stderr)
	default:
		f.symptom, f.cause = harness.Error, beforeAddress(cause.OfError(stage.RawStatus, f.stderr))
	}
	return f
}

// beforeAddress cuts a message at a number as long as an address. A pass that reads freed memory
// leaves such numbers in the IR, and they differ from run to run.
func beforeAddress(message string) string {
	if at := regexp.MustCompile(`-?\d{12,}`).FindStringIndex(message); at != nil && at[0] > 0 {
		return message[:at[0]]
	}
	return message
}

// isWrongCall reports whether a tool's errors are about its command line.
func isWrongCall(stderr string) bool {
	return containsAny(stderr, "Unknown command line argument", "does not refer to a registered pass", "no such option",
		": for the --", "failed to add `", "can't be used with individual pass options", "can't run '",
		"unable to schedule pass")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// excerpt returns the first lines of a text, indented.
func excerpt(text string, most int) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("... and %d more lines", len(lines)-most))
	}
	return "  " + strings.Join(lines, "\n  ") + "\n"
}
