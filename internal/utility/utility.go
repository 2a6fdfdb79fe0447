// Package utility provides LLVM's small test programs as in-process tools: not, count and split-file.
package utility

import (
	"fmt"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Commands lists the tools that judge a test: these and FileCheck. In RUN lines their bare names
// always mean ours.
func Commands() []tool.Command {
	return []tool.Command{
		{Name: "FileCheck", Summary: "check text against the directives in a file", Run: filecheck.Main},
		{Name: "not", Summary: "succeed if a program fails", Run: Not},
		{Name: "count", Summary: "check the number of lines on standard input", Run: Count},
		{Name: "split-file", Summary: "write each part of a file to a file of its own", Run: splitFile},
	}
}

// complain prints a line on standard error, and returns status.
func complain(call *tool.Call, status int, format string, args ...any) int {
	_, _ = fmt.Fprintf(call.Stderr, format+"\n", args...)
	return status
}
