package edit_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/verifydiag"
)

var record = flag.Bool("update", false, "rewrite the wanted results in testdata")

const path = "/suite/a.mlir"

// TestArchives reads each file in testdata: a test, then what its tools printed, and last the
// wanted text or error. A part is named for the command that got it, or is "stderr".
func TestArchives(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			parts := archive.Files
			test, printed, want := parts[0].Data, parts[1:len(parts)-1], &parts[len(parts)-1]
			got := updated(t, test, printed)
			if *record {
				want.Data = got
				if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), string(got)); diff != "" {
				t.Fatalf("(-want +got)\n%s", diff)
			}
			if want.Name == "error" {
				return
			}
			crlf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) }
			if diff := cmp.Diff(string(crlf(got)), string(updated(t, crlf(test), printed))); diff != "" {
				t.Errorf("with CRLF (-want +got)\n%s", diff)
			}
			if printed[0].Name != "stderr" && !bytes.Equal(updated(t, got, printed), got) {
				t.Error("a second update changed the test")
			}
		})
	}
}

func updated(t *testing.T, text []byte, printed []txtar.File) []byte {
	test := edit.Test{Text: text, Path: path}
	var runs []edit.Run
	var outcomes []*verifydiag.Result
	for i, part := range printed {
		if part.Name == "stderr" {
			outcomes = append(outcomes, verifydiag.ReadReport(string(part.Data), path, text, func(name string) bool {
				return name == path
			}))
			continue
		}
		command, err := filecheck.ParseCommand(strings.Fields(part.Name)[1:])
		if err != nil {
			t.Fatal(err)
		}
		runs = append(runs, edit.Run{Line: i + 1, Options: command.Options, Input: part.Data})
	}
	var err error
	if outcomes != nil {
		text, err = edit.Diagnostics(test, outcomes, nil)
	} else {
		text, err = edit.Checks(t.Context(), test, runs)
	}
	if err != nil {
		return fmt.Appendln(nil, err)
	}
	return text
}

// FuzzChecks requires checks that pass for any output, and that are all that gets added.
func FuzzChecks(f *testing.F) {
	for _, seed := range []string{
		"a [[b]] {{c}} {[[d\n", "module {\n  %0 = a.b [[[%1]]] {{%1}}\n}\n", "RUN: x\nCHECK: y\n// -----\n",
		" 1 \n\n\t\n\xff\x00z", "a! \n ",
		"a\n  %0" + strings.Repeat("\x01", 9) + " = b %1 %1\nc", "module {\n  e  {\n  }\n  a\n}\n",
		"%0 \n%0 = a.b", "module {\n! = a\n}\n",
		"module {\n  module {\n    %0 = a.b\n  }\n}\n", "module {\n}\n}\na\n", "module {\n  }\n }\n  a\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		// FileCheck takes a lone carriage return for a line's end, and a mark for an encoding.
		if strings.TrimSpace(output) == "" || strings.Contains(output, "\r") || output[0] >= 0xEF {
			t.Skip()
		}
		const header = "// RUN: tool | FileCheck %s\n"
		text, err := edit.Checks(t.Context(), edit.Test{Text: []byte(header), Path: path}, []edit.Run{
			{Input: []byte(output)},
		})
		if err != nil {
			t.Fatal(err)
		}
		filecheck.Expect(t, string(text), output)
		for line := range strings.Lines(strings.TrimPrefix(string(text), header)) {
			if !strings.HasPrefix(line, "// CHECK") || strings.Contains(line, "RUN:") ||
				strings.Contains(line, verifydiag.DefaultMarker) {
				t.Errorf("added %q", line)
			}
		}
	})
}

// FuzzDiagnostics reads any text as a tool's complaints, and requires that the test's code stays.
func FuzzDiagnostics(f *testing.F) {
	f.Add("// RUN: x\ncode\n// expected-note @-1 {{a}}\ncode",
		"t:2:1: error: unexpected error: b\nt:3:4: error: expected note \"a\" was not produced\n")
	f.Add("code // expected-warning-re {{a{{.}}}}\r\n",
		"t:1:1: error: 'error' diagnostic emitted when expecting a 'warning'\n<unknown>:0: error: unexpected error: c\n")
	f.Fuzz(func(t *testing.T, test, complaints string) {
		result := verifydiag.ReadReport(complaints, path, []byte(test), func(name string) bool { return name == "t" })
		text, err := edit.Diagnostics(edit.Test{Text: []byte(test), Path: path}, []*verifydiag.Result{result}, nil)
		if err != nil {
			return
		}
		for line := range strings.Lines(test) {
			if code := strings.TrimSpace(line); !strings.Contains(line, "expected-") && !strings.Contains(string(text), code) {
				t.Errorf("%q is lost from\n%s", code, text)
			}
		}
	})
}

// Each run reads the whole test, as its FileCheck does, so the time is quadratic.
func BenchmarkManyPrefixes(b *testing.B) {
	var text []byte
	var runs []edit.Run
	for i := range 200 {
		prefix := fmt.Sprintf("P%dX", i)
		text = fmt.Appendf(text, "// RUN: tool | FileCheck %%s --check-prefix=%s\n// %[1]s: old text\n", prefix)
		runs = append(runs, edit.Run{Options: filecheck.Options{Prefixes: []string{prefix}}, Input: []byte("new text\n")})
	}
	for b.Loop() {
		if _, err := edit.Checks(b.Context(), edit.Test{Text: text, Path: path}, runs); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkChecks(b *testing.B) {
	var text []byte
	for i := range 1000 {
		text = fmt.Appendf(text,
			"func.func @f%d(%%a: i32) -> i32 {\n  %%0 = arith.muli %%a, %%a : i32\n  return %%0 : i32\n}\n", i)
	}
	for b.Loop() {
		if _, err := edit.Checks(b.Context(), edit.Test{Text: text, Path: path}, []edit.Run{{Input: text}}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkMend changes every third line of one long function.
func BenchmarkMend(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		text, output := []byte("// CHECK-LABEL: @f(\n// CHECK-SAME: %[[V0:.*]]: i32\n"), []byte("func.func @f(%0: i32) {\n")
		for i := range size {
			text = fmt.Appendf(text, "// CHECK-NEXT: %%[[V%d:.*]] = arith.%s %%[[V%d]], %%[[V0]]\n", i+1, []string{"subi", "addi", "addi"}[i%3], i)
			output = fmt.Appendf(output, "  %%%d = arith.addi %%%d, %%0 : i32\n", i+1, i)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := edit.Checks(b.Context(), edit.Test{Text: text, Path: path}, []edit.Run{{Input: output}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
