package llvmir_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/execute"
	"github.com/mlirtest/mlirtest/compiler/export/llvmir"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func dialectTest(t *testing.T, name string) string {
	return string(must[[]byte](t)(os.ReadFile(filepath.Join("..", "..", "..", "tests", "dialect", "llvm", name))))
}

func parse(t testing.TB, text string) *ir.Op {
	file := must[*syntax.File](t)(syntax.Parse([]byte(text), syntax.Config{Registry: ir.NewRegistry(llvm.Dialect)}))
	return must[*ir.Op](t)(file.Op, ir.Verify(file.Op))
}

// run returns what a program prints, and skips the test if it is not installed.
func run(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return output
}

func TestLLCAcceptsEveryKindOfOperation(t *testing.T) {
	operations := strings.Split(dialectTest(t, "syntax.mlir"), "//--- ")[1]
	text := must[[]byte](t)(llvmir.Export(parse(t, "// "+operations)))
	assembly := run(t, text, "llc-22", "-O0", "-mtriple=x86_64-linux-gnu")
	if !bytes.Contains(assembly, []byte("intrinsics:")) {
		t.Errorf("llc did not compile the functions:\n%s", assembly)
	}
}

func TestNativeCodePrintsWhatTheInterpreterDoes(t *testing.T) {
	module := parse(t, dialectTest(t, "execute.mlir"))
	var want strings.Builder
	machine := interp.New(t.Context(), interp.Options{Stdout: &want, External: new(execute.Library).Lookup})
	for _, function := range append(llvm.Listed(module, llvm.GlobalCtors), new(ir.Symbols).In(module, "main")) {
		must[[]interp.Value](t)(machine.Call(function))
	}

	object, program := filepath.Join(t.TempDir(), "main.o"), filepath.Join(t.TempDir(), "main.exe")
	run(t, must[[]byte](t)(llvmir.Export(module)), "llc-22", "-filetype=obj", "-relocation-model=pic", "-o", object)
	run(t, nil, "cc", object, "-lm", "-o", program)
	if diff := cmp.Diff(want.String(), string(run(t, nil, program))); diff != "" {
		t.Errorf("(-interpreted +native)\n%s", diff)
	}
}
