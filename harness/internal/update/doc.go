// Package update rewrites the expectations in a test to fit what its tools printed.
//
// It works on text alone, and runs and writes nothing. [Checks] changes as little as makes a test
// pass. It first mends a failing directive by itself, then rewrites the checks of its function,
// then those of its chunk, and last those of the file. Each draft is judged by FileCheck's own
// matcher. MLIR is read lexically, so any tool's dialects will do. [Diagnostics] does the same
// for expected-* comments.
package update

// Test is the file to update.
type Test struct {
	Text []byte // decoded, with its own line endings
	// Path is the file's absolute path, and Dirs are other directories of this machine that the
	// output may name. Patterns depend on neither, nor on the line numbers that follow Path.
	Path string
	Dirs []string
}
