// Package tests runs the project's own suite, and checks the shape of its source.
package tests

import (
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
)

func TestLit(t *testing.T) {
	harness.Run(t, harness.Params{Dir: ".", Tools: tools.All()})
}
