package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
)

// Each generate reads the one before twice, so copying every body into the next would double it.
func TestChainOfGeneratesStaysSmall(t *testing.T) {
	const links = 30
	var text strings.Builder
	text.WriteString("func.func @chain(%g0: tensor<2xi8>, %j: index) -> tensor<2xi8> {\n")
	for i := range links {
		fmt.Fprintf(&text, `%%g%d = tensor.generate { ^body(%%i: index):
			%%x = tensor.extract %%g%d[%%i] : tensor<2xi8>
			%%y = tensor.extract %%g%[2]d[%%j] : tensor<2xi8>
			%%z = arith.muli %%x, %%y : i8
			tensor.yield %%z : i8 } : tensor<2xi8>
			`, i+1, i)
	}
	fmt.Fprintf(&text, "return %%g%d : tensor<2xi8> }", links)
	got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text.String(), "--canonicalize")
	if lines := strings.Count(got.Stdout, "\n"); got.Status != 0 || lines > 500*links {
		t.Errorf("status %d and %d lines: %s", got.Status, lines, got.Stderr)
	}
}
