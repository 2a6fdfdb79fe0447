package triage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/mlirtest/mlirtest/compiler/execute"
	"github.com/mlirtest/mlirtest/harness"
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
	mismatch *execute.Mismatch // for a wrong value
}

func (f failure) failed() bool { return f.symptom != "" }

func (f failure) same(other failure) bool {
	return f.symptom == other.symptom && f.cause == other.cause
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
	if f := failureOf(&result, strings.NewReplacer(input, s.inputName)); f.failed() {
		return "", f
	}
	printed, err := os.ReadFile(output)
	if err != nil {
		return broken(err)
	}
	return string(printed), failure{}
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
		f.cause = crashCause(stage.RawStatus, f.stderr)
	default:
		f.symptom, f.cause = harness.Error, errorCause(stage.RawStatus, f.stderr)
	}
	return f
}

// crashCause names the signal, and the assertion that failed or else the innermost function.
func crashCause(status int, stderr string) string {
	const signalBase = 128 // a wrapper script adds this to its child's signal
	signal := fmt.Sprintf("status %#x", status)
	if status < 0 {
		signal = shell.SignalName(-status)
	} else if status < 2*signalBase {
		signal = shell.SignalName(status - signalBase)
	}
	for _, marker := range []string{"Assertion ", "LLVM ERROR: ", "panic: ", "UNREACHABLE executed", "what():"} {
		if i := strings.Index(stderr, marker); i >= 0 {
			message, _, _ := strings.Cut(stderr[i:], "\n")
			return signal + ", " + maskNumbers(message)
		}
	}
	if function := innermostFrame(stderr); function != "" {
		return signal + " in " + function
	}
	return signal
}

// innermostFrame returns the first function of LLVM's stack dump that is not handling the signal.
func innermostFrame(stderr string) string {
	_, dump, _ := strings.Cut(stderr, "Stack dump")
	for line := range strings.Lines(dump) {
		words := strings.Fields(line)
		address := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "0x") })
		if address < 0 || address+1 == len(words) {
			continue
		}
		function, _, _ := strings.Cut(strings.Join(words[address+1:], " "), "(")
		if strings.Contains(function, "::") && !strings.HasPrefix(function, "llvm::sys::") {
			return function
		}
	}
	return ""
}

// maskNumbers hides the sizes, indices and addresses in a message.
func maskNumbers(message string) string {
	var masked strings.Builder
	inWord, inNumber := false, false
	for _, r := range message {
		wordy := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		if !inWord && unicode.IsDigit(r) {
			inNumber = true
			masked.WriteByte('N')
		}
		inWord = wordy
		inNumber = inNumber && wordy
		if !inNumber {
			masked.WriteRune(r)
		}
	}
	return masked.String()
}

// errorCause returns the first error's message without its place.
func errorCause(status int, stderr string) string {
	if _, rest, ok := strings.Cut(stderr, "error: "); ok {
		stderr = rest
	}
	message, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	if i := strings.IndexByte(message, '%'); i > 0 { // it goes on to quote an operation
		message = message[:i]
	}
	if message == "" {
		return fmt.Sprintf("exit status %d", status)
	}
	return strings.TrimSpace(message)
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
