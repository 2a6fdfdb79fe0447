package linter

import (
	"flag"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/verifydiag"
)

var update = flag.Bool("update", false, "write the expected-* lines")

func TestLinter(t *testing.T) {
	tools := map[string]tool.Func{"lint": Main}
	harness.Run(t, harness.Params{Tools: tools, Suffixes: []string{".lint"}, UpdateDiagnostics: *update})
}

func TestOneCase(t *testing.T) {
	verifydiag.Expect(t, lint, `package p; var n int = "one" // expected-error {{cannot use "one"}}`)
}
