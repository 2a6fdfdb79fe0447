// Package cause says what tells one failure of a tool from another of the same kind. reduce keeps
// that while it shrinks an input, and a KNOWN-BUG line records it.
package cause

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mlirtest/mlirtest/internal/shell"
)

// OfCrash names the signal, and the assertion that failed or else the innermost function.
func OfCrash(status int, stderr string) string {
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
			return signal + ", " + MaskNumbers(message)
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

// MaskNumbers hides the sizes, indices and addresses in a message.
func MaskNumbers(message string) string {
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

// OfError returns the first error's message without its place.
func OfError(status int, stderr string) string {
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

// Portable returns a cause in the form that a test records. That is the same on every machine,
// and has nothing that a reader of the test would take for a directive.
func Portable(cause string) string {
	cause = regexp.MustCompile(`(^|[\s'"(`+"`"+`])(?:\w:)?(?:[/\\][^\s'"/\\]+)+(?::\d+)*`).ReplaceAllString(cause, "${1}PATH")
	cause = regexp.MustCompile(`([A-Z0-9}]):`).ReplaceAllString(cause, "$1")
	// Which arguments show a miscompile may change from one release to the next.
	cause = regexp.MustCompile(`(?s)(changed the behaviour of @[^(]+)\(.*`).ReplaceAllString(cause, "$1")
	return strings.Join(strings.Fields(cause), " ")
}

// SameCrash reports whether a crash, of which said is the output, may be the one that was recorded.
// Which function comes first in a stack dump depends on the build and on the symbolizer.
func SameCrash(recorded, current, said string) bool {
	signal, function, named := strings.Cut(recorded, " in ")
	if !named || strings.Contains(signal, ",") || !strings.HasPrefix(current, signal) {
		return false
	}
	return current == signal || strings.Contains(Portable(said), function)
}
