package verifydiag_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// noGoto is a whole compiler for a language that forbids goto.
func noGoto(_ context.Context, part *verifydiag.Part) (found []verifydiag.Diagnostic) {
	for i, line := range bytes.Split(part.Text, []byte("\n")) {
		if bytes.HasPrefix(line, []byte("goto")) {
			found = append(found, verifydiag.Diagnostic{Line: i + 1, Column: 1, Message: "goto is considered harmful"})
		}
	}
	return found
}

const jumps = `// expected-error @below {{harmful}}
goto start
// -----
goto end
stop // expected-warning {{unreachable}}
`

func ExampleTool() {
	status := verifydiag.Tool(noGoto)(context.Background(), &tool.Call{
		Args:  []string{"--split-input-file", "--verify-diagnostics"},
		Stdin: strings.NewReader(jumps), Stdout: os.Stdout, Stderr: os.Stdout,
	})
	fmt.Println("exit status", status)
	// Output:
	// <stdin>:4:1: error: unexpected error: goto is considered harmful
	// goto end
	// ^
	// <stdin>:5:9: error: expected warning "unreachable" was not produced
	// stop // expected-warning {{unreachable}}
	//         ^~~~~~~~~~~
	// exit status 1
}

func TestGotoIsRefused(t *testing.T) {
	verifydiag.Expect(t, noGoto, "goto end // expected-error {{harmful}}")
}

// lenient is a tool with a flag of its own.
func lenient(ctx context.Context, call *tool.Call) int {
	var allow bool
	flags := &verifydiag.Flags{Usage: "<input file>", MinArgs: 1, MaxArgs: 1}
	flags.Bool(&allow, "allow-goto", "Only warn of goto")
	driver := verifydiag.NewDriver(flags)
	args, status, ok := flags.ParseCall(call)
	if !ok {
		return status
	}
	return driver.Run(ctx, call, args[0], func(ctx context.Context, part *verifydiag.Part) []verifydiag.Diagnostic {
		found := noGoto(ctx, part)
		for i := range found {
			if allow {
				found[i].Severity = verifydiag.Warning
			}
		}
		return found
	})
}

func ExampleNewDriver() {
	status := lenient(context.Background(), &tool.Call{
		Args:  []string{"--allow-goto", "-"},
		Stdin: strings.NewReader("goto end\n"), Stdout: os.Stdout, Stderr: os.Stdout,
	})
	fmt.Println("exit status", status)
	// Output:
	// <stdin>:1:1: warning: goto is considered harmful
	// goto end
	// ^
	// exit status 0
}

func ExampleVerifier() {
	const name = "jumps.toy"
	var report bytes.Buffer
	verifier := verifydiag.NewVerifier(&report, name, []byte(jumps), verifydiag.Options{})
	for _, line := range []int{2, 4} {
		verifier.Check(&report, verifydiag.Diagnostic{File: name, Line: line, Message: "goto is considered harmful"})
	}
	result := verifier.Finish(&report)
	fmt.Println(result.OK(), len(result.Met), len(result.Unmet), len(result.Unexpected))
	// Output: false 1 1 1
}
