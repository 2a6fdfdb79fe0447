package tests

import (
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// TestLLVMBugs shows that the checker still finds the miscompiles that LLVM 22 is known to have.
func TestLLVMBugs(t *testing.T) {
	testenv.Need(t, "mlir-opt-22")
	harness.Run(t, harness.Params{Dir: "llvm-bugs", Tools: tools.All()})
}
