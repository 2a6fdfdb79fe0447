package tools_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

var toolDir = flag.String("tools", "", "make BenchmarkShapes time the programs in this `folder`, such as LLVM's")

// lowering is what LOWER stands for in a shape's command.
const lowering = "--expand-strided-metadata --lower-affine --convert-scf-to-cf --finalize-memref-to-llvm " +
	"--convert-math-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts"

// A shape is an input that can be made in any size. testdata/shapes.txtar describes the notation.
type shape struct {
	name, template string
	size           int
	commands       []string
}

func readShapes(t testing.TB) (shapes []shape) {
	archive, err := txtar.ParseFile("testdata/shapes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		s := shape{name: file.Name, template: string(file.Data)}
		if _, err := fmt.Sscanf(s.template, "// N: %d", &s.size); err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		for line := range strings.Lines(s.template) {
			if command, ok := strings.CutPrefix(line, "// RUN: "); ok {
				s.commands = append(s.commands, strings.TrimSpace(command))
			}
		}
		shapes = append(shapes, s)
	}
	return shapes
}

func (s shape) text(n int) string {
	template := strings.NewReplacer("$n", strconv.Itoa(n), "$m", strconv.Itoa(n+1)).Replace(s.template)
	return regexp.MustCompile(`(?s)«.*?»`).ReplaceAllStringFunc(template, func(repeated string) string {
		var text strings.Builder
		for i := range n {
			piece := strings.ReplaceAll(strings.Trim(repeated, "«»"), "$i", strconv.Itoa(i))
			text.WriteString(strings.ReplaceAll(piece, "$j", strconv.Itoa(i+1)))
		}
		return text.String()
	})
}

// words splits a command, and returns the exit status that it should have.
func words(command string) (name string, args []string, status int) {
	command, fails := strings.CutPrefix(command, "not ")
	if fails {
		status = 1
	}
	args = strings.Fields(strings.Replace(command, "LOWER", lowering, 1))
	return args[0], args[1:], status
}

func runInProcess(t testing.TB, command, input string) {
	name, args, want := words(command)
	var stderr bytes.Buffer
	call := &tool.Call{Name: name, Args: args, Stdin: strings.NewReader(input), Stdout: io.Discard, Stderr: &stderr}
	if status := tools.All()[name](t.Context(), call); status != want {
		t.Fatalf("%s: exit status %d\n%.2000s", command, status, &stderr)
	}
}

// runProgram returns the CPU time that a command takes as a process.
func runProgram(b *testing.B, command, file string) time.Duration {
	name, args, want := words(command)
	process := exec.CommandContext(b.Context(), filepath.Join(*toolDir, name), append(args, file)...)
	err := process.Run()
	if process.ProcessState.ExitCode() != want {
		b.Skipf("%s: %v", command, err)
	}
	return process.ProcessState.UserTime() + process.ProcessState.SystemTime()
}

// BenchmarkShapes runs each command on two sizes of its shape, a factor of ten apart. The times
// should be about as far apart.
func BenchmarkShapes(b *testing.B) {
	for _, s := range readShapes(b) {
		for _, command := range s.commands {
			for _, n := range []int{s.size / 10, s.size} {
				b.Run(fmt.Sprintf("%s/%s/%d", s.name, command, n), func(b *testing.B) { benchmark(b, command, s.text(n)) })
			}
		}
	}
}

func benchmark(b *testing.B, command, input string) {
	if *toolDir == "" {
		for b.Loop() {
			runInProcess(b, command, input)
		}
		return
	}
	file := filepath.Join(b.TempDir(), "input.mlir")
	if err := os.WriteFile(file, []byte(input), 0o666); err != nil {
		b.Fatal(err)
	}
	var cpu time.Duration
	for b.Loop() {
		cpu += runProgram(b, command, file)
	}
	b.ReportMetric(float64(cpu)/float64(b.N), "cpu-ns/op")
}

func TestShapesAreValid(t *testing.T) {
	for _, s := range readShapes(t) {
		for _, command := range s.commands {
			if !strings.HasPrefix(command, "not ") { // those reach a limit, which a small size does not
				t.Run(s.name, func(t *testing.T) { runInProcess(t, command, s.text(12)) })
			}
		}
	}
}
