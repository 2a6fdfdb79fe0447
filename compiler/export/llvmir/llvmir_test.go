package llvmir_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/export/llvmir"
	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func dialectTest(t *testing.T, name string) string {
	return testenv.ReadFile(t, filepath.Join("..", "..", "..", "tests", "dialect", "llvm", name))
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: ir.NewRegistry(llvm.Dialect)})
	testenv.Check(t, err)
	testenv.Check(t, ir.Verify(file.Op))
	return file.Op
}

func export(t *testing.T, module *ir.Op) string {
	t.Helper()
	text, err := llvmir.Export(module)
	testenv.Check(t, err)
	return string(text)
}

func TestLLCAcceptsEveryKindOfOperation(t *testing.T) {
	operations := strings.Split(dialectTest(t, "syntax.mlir"), "//--- ")[1]
	text := export(t, parse(t, "// "+operations))
	assembly := testenv.Pipe(t, text, "llc-22", "-O0", "-mtriple=x86_64-linux-gnu")
	if !strings.Contains(assembly, "intrinsics:") {
		t.Errorf("llc did not compile the functions:\n%s", assembly)
	}
}

func TestNativeCodePrintsWhatTheInterpreterDoes(t *testing.T) {
	module := parse(t, dialectTest(t, "execute.mlir"))
	var want strings.Builder
	machine := interp.New(t.Context(), interp.Options{Stdout: &want, External: new(execute.Library).Lookup})
	for _, function := range append(llvm.Listed(module, llvm.GlobalCtors), new(ir.Symbols).In(module, "main")) {
		_, err := machine.Call(function)
		testenv.Check(t, err)
	}

	object, program := filepath.Join(t.TempDir(), "main.o"), filepath.Join(t.TempDir(), "main.exe")
	testenv.Pipe(t, export(t, module), "llc-22", "-filetype=obj", "-relocation-model=pic", "-o", object)
	testenv.Pipe(t, "", "cc", object, "-lm", "-o", program)
	if diff := cmp.Diff(want.String(), testenv.Pipe(t, "", program)); diff != "" {
		t.Errorf("(-interpreted +native)\n%s", diff)
	}
}

func TestDebugInformationReachesTheObjectFile(t *testing.T) {
	module := parse(t, testenv.ReadFile(t, filepath.Join("..", "..", "..", "tests", "export", "llvmir", "debuginfo.mlir")))
	// llc drops debug information that is not valid, and only warns.
	assembly := testenv.Pipe(t, export(t, module), "llc-22", "-O0", "-mtriple=x86_64-linux-gnu")
	for _, want := range []string{"\t.loc\t1 5 7", `"head"`, "DW_TAG_inlined_subroutine"} {
		if !strings.Contains(assembly, want) {
			t.Errorf("the assembly lacks %q:\n%s", want, assembly)
		}
	}
}
