package verifydiag_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// compile is a whole compiler for a language that forbids goto.
func compile(name string, chunk verifydiag.Chunk, emit func(verifydiag.Diagnostic)) {
	for i, line := range bytes.Split(chunk.Text, []byte("\n")) {
		if bytes.HasPrefix(line, []byte("goto")) {
			emit(verifydiag.Diagnostic{
				Severity: verifydiag.Error,
				File:     name, Line: chunk.Line + i, Column: 1,
				Message: "goto is considered harmful",
			})
		}
	}
}

func Example() {
	const name = "jumps.toy"
	text := []byte(`# expected-error @below {{harmful}}
goto start
# -----
goto end
stop # expected-warning {{unreachable}}
`)
	verifier := verifydiag.NewVerifier(os.Stdout, name, text, verifydiag.Options{})
	for _, chunk := range verifydiag.Split(os.Stdout, name, text, "# -----") {
		compile(name, chunk, func(d verifydiag.Diagnostic) { verifier.Check(os.Stdout, d) })
	}
	result := verifier.Finish(os.Stdout)
	fmt.Println(result.OK(), len(result.Met), len(result.Unmet), len(result.Unexpected))
	// Output:
	// jumps.toy:4:1: error: unexpected error: goto is considered harmful
	// goto end
	// ^
	// jumps.toy:5:8: error: expected warning "unreachable" was not produced
	// stop # expected-warning {{unreachable}}
	//        ^~~~~~~~~~~
	// false 1 1 1
}
