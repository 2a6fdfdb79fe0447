package verifydiag_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// shout prints its input in capitals, and reports each line that starts with ! as a Go error.
func shout(_ context.Context, part *verifydiag.Part) (found []verifydiag.Diagnostic) {
	for line := range strings.Lines(string(part.Text)) {
		if message, ok := strings.CutPrefix(strings.TrimSpace(line), "!"); ok {
			found = append(found, verifydiag.Errors(errors.New(message))...)
		}
	}
	if found == nil {
		_, _ = part.Write(bytes.ToUpper(part.Text))
	}
	return found
}

func TestTool(t *testing.T) {
	for _, c := range []struct {
		name, flags, text string
		status            int
		stdout, stderr    string
	}{
		{"output", "--split-input-file", "a\n// -----\nb\n", 0, "A\n// -----\n\nB\n", ""},
		{"lines of a later part", "--split-input-file=#--", "a\n#--\n!2:2: bad\n", 1, "A\n// -----\n", "in:3:2: error: bad\n!2:2: bad\n ^\n"},
		{"column after a marker", "--split-input-file=#--", "#--!in:1:1: bad\n", 1, "// -----\n", "in:1:4: error: bad\n#--!in:1:1: bad\n   ^\n"},
		{"another file", "", "!other.h:7:1: note: here", 0, "", "other.h:7:1: note: here\n"},
		{"no position", "", "!bad", 1, "", "<unknown>:0: error: bad\n"},
		{"expected", "--verify-diagnostics", "!bad\nexpected-error @unknown {{bad}}", 0, "", ""},
		{"only expected", "--verify-diagnostics=only-expected", "!bad", 0, "", ""},
		{"mark and CRLF", "--verify-diagnostics", "\ufeff!1:1: bad\r\nexpected-error @above {{bad}}\r\n", 0, "", ""},
		{"failure writes no file", "-o out", "!bad", 1, "", "<unknown>:0: error: bad\n"},
		{"unwritable", "-o no/out", "a", 1, "", "cannot open output file 'no/out': No such file or directory\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"in": c.text})
			call := &tool.Call{Args: append(strings.Fields(c.flags), "in"), Dir: dir, Stdout: &stdout, Stderr: &stderr}
			status := verifydiag.Tool(shout)(t.Context(), call)
			if diff := cmp.Diff([]any{c.status, c.stdout, c.stderr}, []any{status, stdout.String(), stderr.String()}); diff != "" {
				t.Error(diff)
			}
			if _, err := os.Stat(filepath.Join(dir, "out")); err == nil {
				t.Error("a file was written")
			}
		})
	}
}

func TestErrors(t *testing.T) {
	var list scanner.ErrorList
	list.Add(token.Position{Filename: "a.go", Line: 1, Column: 2}, "first")
	list.Add(token.Position{Line: 3, Column: 4}, "second: more")
	got := verifydiag.Errors(nil, errors.Join(list, errors.New(`C:\a b.go:5: warning: third`)), errors.New("404: not found"), errors.New("open x: gone"))
	want := []verifydiag.Diagnostic{
		{File: "a.go", Line: 1, Column: 2, Message: "first"},
		{Line: 3, Column: 4, Message: "second: more"},
		{Severity: verifydiag.Warning, File: `C:\a b.go`, Line: 5, Message: "third"},
		{Message: "404: not found"},
		{Message: "open x: gone"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// failures keeps what a test would have failed with.
type failures struct {
	*testing.T
	text string
}

func (f *failures) Errorf(format string, args ...any) { f.text += fmt.Sprintf(format, args...) }

func TestExpectFails(t *testing.T) {
	f := &failures{T: t}
	verifydiag.Expect(f, noGoto, jumps)
	for _, want := range []string{":4:1: error: unexpected error: goto", `expected warning "unreachable" was not produced`} {
		if !strings.Contains(f.text, want) {
			t.Errorf("want %q in:\n%s", want, f.text)
		}
	}
}
