package harness_test

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// compareOrCrash finds that each pair has one function that is the same, unless it says "crash".
func compareOrCrash(_ context.Context, call *tool.Call) int {
	var request comparison.Request
	if json.NewDecoder(call.Stdin).Decode(&request) != nil {
		return 1
	}
	for _, pair := range request.Pairs {
		if strings.Contains(string(pair.Before.IR), "crash") {
			panic("on purpose")
		}
		if json.NewEncoder(call.Stdout).Encode(comparison.Reply{Functions: []comparison.Function{{Name: "f"}}}) != nil {
			return 1
		}
	}
	return 0
}

func TestVerifyExecutionOutlivesItsComparison(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"a.mlir": "// RUN: echo-opt --split-input-file --fold < %s\n@a\n// -----\n@crash\n// -----\n@b\n",
	})
	host := &harness.Host{Tools: map[string]tool.Func{"echo-opt": func(_ context.Context, call *tool.Call) int {
		_, err := io.Copy(call.Stdout, call.Stdin)
		testenv.Check(t, err)
		return 0
	}}}
	var output strings.Builder
	status := host.Test(t.Context(), command(dir, &output, "--verify-execution", "a.mlir"))
	if status != 2 || !strings.Contains(output.String(), "this Host has no Compare") {
		t.Errorf("without Compare: exit status %d, and output:\n%s", status, &output)
	}

	host.Compare = compareOrCrash
	output.Reset()
	status = host.Test(t.Context(), command(dir, &output, "--verify-execution", "a.mlir"))
	if status != 0 || !strings.Contains(output.String(), "(2 the same,") || !strings.Contains(output.String(), "1  the comparison crashed") {
		t.Errorf("exit status %d, and output:\n%s", status, &output)
	}
}
