package triage

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/mlirtest/mlirtest/harness"
)

// unreported stands where a known bug has no link yet.
const unreported = "unreported"

// runLines returns commands that fail while the bug exists, and pass once it is fixed.
func (b bug) runLines() []string {
	if b.symptom != harness.WrongOutput {
		return []string{b.runLine()}
	}
	return b.comparison(b.baseline)
}

// comparison returns commands that run the output beside the baseline's, or beside the input.
func (c command) comparison(baseline *command) []string {
	var lines []string
	compare := self + " mlir-runner --same-as %s"
	if baseline != nil {
		lines, compare = []string{baseline.runLine() + " -o %t"}, self+" mlir-runner --same-as %t"
	}
	if entry := c.entry(); entry != "main" {
		compare += " -e " + strings.ReplaceAll(quote(entry), "%", "%%")
	}
	if c.indexWidth() == 32 {
		compare += " --32-bit-index"
	}
	return append(lines, c.runLine()+" | "+compare)
}

// A testFile is a test that is yet to be written.
type testFile struct {
	comment string
	runs    []string
	known   harness.Symptom // empty for a test that passes
	cause   string          // which failure of that kind it is
	url     string
	body    string
}

func (t testFile) String() string {
	var text strings.Builder
	for line := range strings.Lines(t.comment) {
		fmt.Fprintf(&text, "// %s\n", strings.TrimRight(defuse(line), "\n"))
	}
	for _, run := range t.runs {
		fmt.Fprintf(&text, "// RUN: %s\n", run)
	}
	if t.known != "" {
		fmt.Fprintf(&text, "// XFAIL: *\n// KNOWN-BUG: %s %s", t.known, t.url)
		if t.cause != "" {
			fmt.Fprintf(&text, " fails-with=%q", t.cause)
		}
		text.WriteByte('\n')
	}
	body := withoutDirectives(t.body)
	if hasDirective(body) {
		text.WriteString("// END.\n")
	}
	return text.String() + "\n" + strings.Trim(body, "\n") + "\n"
}

func directiveKeywords() []string {
	return []string{"RUN:", "XFAIL:", "KNOWN-BUG:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:", "END."}
}

// hasDirective reports whether the runner would find an instruction in a text.
func hasDirective(text string) bool { return containsAny(text, directiveKeywords()...) }

// defuse breaks what would read as a directive in a line of prose.
func defuse(line string) string {
	for _, keyword := range append(directiveKeywords(), "CHECK") {
		line = strings.ReplaceAll(line, keyword, strings.ToLower(keyword))
	}
	return strings.ReplaceAll(line, "expected-", "expected ")
}

// withoutDirectives drops the comment lines that instruct the runner.
func withoutDirectives(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "//") || !hasDirective(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// create writes a file that must not exist yet.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
