// Package calc is a tiny calculator, here to show how a project tests its own tool with
// [harness.Run]: see calc_test.go and testdata.
package calc

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Main prints the value of each line of a file. A line that starts with # is a comment.
func Main(_ context.Context, call *tool.Call) int {
	if err := evaluate(call); err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "calc: %v\n", err)
		return 1
	}
	return 0
}

func evaluate(call *tool.Call) error {
	if len(call.Args) != 1 {
		return fmt.Errorf("expected one file, found %d", len(call.Args))
	}
	text, err := os.ReadFile(call.Path(call.Args[0]))
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, line)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(call.Stdout, "= %v\n", result.Value); err != nil {
			return err
		}
	}
	return nil
}
