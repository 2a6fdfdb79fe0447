package verifydiag_test

import (
	"io"
	"testing"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// FuzzVerifier requires that any text can be split and read, and that no error goes unaccounted for.
func FuzzVerifier(f *testing.F) {
	f.Add("// expected-error @below {{bad}}\nop\n// -----\nop // expected-note {{x}}\n", "bad op", 2)
	f.Add("// expected-error-re @+1 {{a {{[0-9]+}} b}}\r\nop\r\n// expected-remark @unknown {{}}", "a 1 b", 2)
	f.Add("op\n// ----\n// expected-warning @above {{w}}\n// expected-error @-9 {{e}}", "e", 1)
	f.Fuzz(func(t *testing.T, text, message string, line int) {
		for _, chunk := range verifydiag.Split(io.Discard, "f", []byte(text), verifydiag.DefaultMarker) {
			if want := text[chunk.Offset:][:len(chunk.Text)]; string(chunk.Text) != want {
				t.Errorf("the chunk at %d is %q, want %q", chunk.Offset, chunk.Text, want)
			}
		}
		verifier := verifydiag.NewVerifier(io.Discard, "f", []byte(text), verifydiag.Options{})
		verifier.Check(io.Discard, verifydiag.Diagnostic{Severity: verifydiag.Error, File: "f", Line: line, Column: 1, Message: message})
		if result := verifier.Finish(io.Discard); result.OK() && len(result.Met) != 1 {
			t.Errorf("passed with %d expectations met by one error", len(result.Met))
		}
	})
}
