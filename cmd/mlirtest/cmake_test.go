package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// TestExternalLit builds a target of LLVM's own add_lit_testsuite with the lit that link makes.
func TestExternalLit(t *testing.T) {
	t.Parallel()
	cmake, python := testenv.Need(t, "cmake"), testenv.Need(t, "python3")
	testenv.Need(t, "make")
	modules := strings.TrimSpace(testenv.Pipe(t, "", "llvm-config-22", "--cmakedir"))
	if _, err := os.Stat(filepath.Join(modules, "AddLLVM.cmake")); err != nil {
		t.Skip("LLVM's CMake modules are not installed")
	}
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(example NONE)\ninclude(AddLLVM)\n" +
			`add_lit_testsuite(check "Testing" ${CMAKE_SOURCE_DIR}/test PARAMS word=hello)`,
		"test/lit.cfg.py": "import lit.formats\nconfig.suffixes = ['.test']\nconfig.test_format = lit.formats.ShTest()\n" +
			"config.substitutions.append(('%word', lit_config.params['word']))",
		"test/a.test": "RUN: echo %word | FileCheck %s\nCHECK: hello",
	})
	run := func(program string, args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		return string(output), err
	}
	for _, step := range [][]string{
		{"mlirtest", "link", "bin"},
		{cmake, "-B", "build", "-DCMAKE_MODULE_PATH=" + modules, "-DPython3_EXECUTABLE=" + python,
			"-DLLVM_EXTERNAL_LIT=" + filepath.Join(dir, "bin", "lit")},
	} {
		if output, err := run(step[0], step[1:]...); err != nil {
			t.Fatalf("%q: %v\n%s", step, err, output)
		}
	}
	if output, err := run(cmake, "--build", "build", "--target", "check"); err != nil || !strings.Contains(output, "Passed: 1") {
		t.Errorf("a suite that passes: %v\n%s", err, output)
	}
	testenv.WriteFiles(t, dir, map[string]string{"test/b.test": "RUN: count 1"})
	if output, err := run(cmake, "--build", "build", "--target", "check"); err == nil || !strings.Contains(output, "Failed: 1") {
		t.Errorf("a suite that fails: %v\n%s", err, output)
	}
}
