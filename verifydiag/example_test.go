package verifydiag_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// A complaint is an error in the compiler's own form, with a position in the text that it was given.
type complaint struct {
	Line, Column int
	Message      string
}

// compile is a whole compiler for a language that forbids goto.
func compile(text []byte) (complaints []complaint) {
	for i, line := range bytes.Split(text, []byte("\n")) {
		if bytes.HasPrefix(line, []byte("goto")) {
			complaints = append(complaints, complaint{i + 1, 1, "goto is considered harmful"})
		}
	}
	return complaints
}

func Example() {
	const name = "jumps.toy"
	text := []byte(`// expected-error @below {{harmful}}
goto start
// -----
goto end
stop // expected-warning {{unreachable}}
`)
	out := os.Stdout
	verifier := verifydiag.NewVerifier(out, name, text, verifydiag.Options{})
	for _, chunk := range verifydiag.Split(out, name, text, verifydiag.DefaultMarker) {
		for _, e := range compile(chunk.Text) {
			verifier.Check(out, verifydiag.Diagnostic{
				Severity: verifydiag.Error, Message: e.Message,
				File: name, Line: chunk.Line + e.Line - 1, Column: e.Column,
			})
		}
	}
	result := verifier.Finish(out)
	fmt.Println(result.OK(), len(result.Met), len(result.Unmet), len(result.Unexpected))
	// Output:
	// jumps.toy:4:1: error: unexpected error: goto is considered harmful
	// goto end
	// ^
	// jumps.toy:5:9: error: expected warning "unreachable" was not produced
	// stop // expected-warning {{unreachable}}
	//         ^~~~~~~~~~~
	// false 1 1 1
}
