package main

import (
	"flag"
	"os/exec"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
)

var update = flag.Bool("update", false, "write the CHECK and expected-* lines")

func TestToy(t *testing.T) {
	harness.Run(t, harness.Params{
		Tools:    commands(),
		Suffixes: []string{".toy", ".mlir", ".test"},
		Features: map[string]bool{"native": installed("llc-22") && installed("cc")},
		Update:   *update, UpdateDiagnostics: *update,
	})
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
