package harness_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func TestUpdateKeepsTheEncoding(t *testing.T) {
	wide := func(high, low int) func(string) string {
		return func(text string) (out string) {
			for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
				out += string([]byte{byte(unit >> high), byte(unit >> low)})
			}
			return out
		}
	}
	const before, after = "RUN: echo é! | FileCheck %s\nCHECK: old\n", "RUN: echo é! | FileCheck %s\nCHECK: é!\n"
	for name, encode := range map[string]func(string) string{
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"mark":             func(text string) string { return "\uFEFF" + text },
		"UTF-16LE":         wide(0, 8),
		"UTF-16BE":         wide(8, 0),
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") + "\nend" },
	} {
		dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"à b.test": encode(before)})
		t.Run(name, func(t *testing.T) { harness.Run(t, harness.Params{Dir: dir, Update: true}) })
		if got := testenv.ReadFile(t, filepath.Join(dir, "à b.test")); got != encode(after) {
			t.Errorf("%s: got %q, want %q", name, got, encode(after))
		}
	}
}

func TestUpdateLeavesTheFileIfItCannotFinish(t *testing.T) {
	const text = "RUN: tool | FileCheck %s\n"
	type setting struct {
		call      int
		file      string
		interrupt func()
	}
	for name, test := range map[string]struct {
		tool       func(s setting) string
		says, left string
	}{
		"crash":    {func(setting) string { panic("on purpose") }, "not updated: on RUN line 1, tool crashed", text},
		"unsteady": {func(s setting) string { return fmt.Sprint(s.call) }, "print something new each time", text},
		"interrupt": {func(s setting) string {
			if testenv.ReadFile(t, s.file) != text {
				s.interrupt()
			}
			return "out"
		}, "interrupted", text},
		"edit": {func(s setting) string {
			testenv.Check(t, os.WriteFile(s.file, []byte(text+"mine"), 0o666))
			return "out"
		}, "not updated: the file changed while the test ran", text + "mine"},
	} {
		dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a.test": text})
		ctx, cancel := context.WithCancel(t.Context())
		s := setting{file: filepath.Join(dir, "a.test"), interrupt: cancel}
		host := &harness.Host{Tools: map[string]tool.Func{"tool": func(_ context.Context, call *tool.Call) int {
			s.call++
			_, _ = io.WriteString(call.Stdout, test.tool(s))
			return 0
		}}}
		var output strings.Builder
		if status := host.Test(ctx, command(dir, &output, "--update", "a.test")); status == 0 ||
			!strings.Contains(output.String(), test.says) {
			t.Errorf("%s: want %q, got status %d and:\n%s", name, test.says, status, &output)
		}
		if got := testenv.ReadFile(t, s.file); got != test.left {
			t.Errorf("%s: the file holds %q", name, got)
		}
		cancel()
	}
}
