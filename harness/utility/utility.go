// Package utility provides LLVM's small test programs as in-process tools: not, count and split-file.
package utility

import (
	"fmt"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// complain prints a line on standard error, and returns status.
func complain(call *tool.Call, status int, format string, args ...any) int {
	_, _ = fmt.Fprintf(call.Stderr, format+"\n", args...)
	return status
}
