// Package testenv is what our Go tests share: it finds and runs installed programs such as LLVM's,
// calls in-process tools, and handles files. Whatever goes wrong fails the test, except that a
// program which is not installed skips it.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
)

// Check stops the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Need returns the path of an installed program.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skipf("%s is not installed", program)
	}
	return path
}

// HasPython reports whether Python runs. Windows and macOS come with a stand-in that does not.
var HasPython = sync.OnceValue(func() bool { return exec.Command(python.Program(), "-c", "pass").Run() == nil })

// Pipe returns what an installed program prints for an input.
func Pipe(t testing.TB, input, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), Need(t, program), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", program, err, &stderr)
	}
	return string(output)
}

// RunOnLLVM returns what a module in the llvm dialect prints when LLVM's mlir-runner calls its main.
func RunOnLLVM(t testing.TB, module string) string {
	t.Helper()
	runner, err := filepath.EvalSymlinks(Need(t, "mlir-runner-22"))
	Check(t, err)
	libraries, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "../lib/libmlir_c_runner_utils.so.*"))
	if len(libraries) == 0 {
		t.Fatalf("%s has no libmlir_c_runner_utils", runner)
	}
	return Pipe(t, module, runner, "--entry-point-result=void", "--shared-libs="+libraries[0])
}

// Call returns what an in-process tool prints for an input.
func Call(t testing.TB, input string, run tool.Func, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	call := &tool.Call{Args: args, Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr}
	if status := run(t.Context(), call); status != 0 {
		t.Fatalf("%v: exit status %d\n%.2000s\ninput:\n%.10000s", args, status, &stderr, input)
	}
	return stdout.String()
}

// ReadFile returns the text of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	Check(t, err)
	return string(text)
}

// WriteFiles fills a directory with files, and returns it.
func WriteFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		Check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}
