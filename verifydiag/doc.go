// Package verifydiag checks a compiler's diagnostics against expected-* comments in its input,
// and splits one input into independent chunks. It is the --verify-diagnostics and
// --split-input-file of mlir-opt, for any compiler: it sees only text and [Diagnostic] records.
//
// Start with [Tool], which makes a command of a function from text to diagnostics, or with [Expect],
// which checks that function in a Go test. [Errors] reads the errors of go/parser, go/types and
// their kin. A [Driver] allows further flags, and [Split] and [Verifier] are the pieces underneath.
//
// An expectation ends its line, in whatever kind of comment the language has:
//
//	expectation = "expected-" severity ["-re"] [place] "{{" text "}}"
//	severity    = "error" | "warning" | "remark" | "note"
//	place       = "@+" N | "@-" N | "@above" | "@below" | "@unknown"
//
// Spaces may surround the place. With none, the diagnostic is expected on the same line. @above
// and @below mean the nearest line that holds no expectation, and @unknown means a diagnostic
// with no position. The text may match any part of the message. After -re, it may contain POSIX
// extended regular expressions, each in its own {{ and }}.
//
// Lines are always those of the whole file, so one [Verifier] serves all the chunks of a file.
package verifydiag
