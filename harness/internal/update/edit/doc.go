// Package edit rewrites the expectations in a test to fit what its tools printed. It works on text
// alone, and runs and writes nothing.
//
// [Checks] has four steps:
//
//  1. Align each run's old directives with its output (align.go, compare.go).
//  2. Follow the alignment, changing the directives that fail and writing checks for new lines
//     (mend.go, gap.go, writer.go). A run that has no directives gets them all (generate.go).
//  3. Reconcile the runs that share a prefix, and lay the checks out like their neighbours
//     (merge.go, style.go).
//  4. Have FileCheck's own matcher confirm that nothing was lost (rule.go).
//
// Output is read by its printed layout, so any tool's dialects and targets will do.
// [Diagnostics] rewrites expected-* comments.
package edit

// Test is the file to update.
type Test struct {
	Text []byte // decoded, with its own line endings
	// Path is the file's absolute path, and Dirs are other directories of this machine that the
	// output may name. Patterns depend on neither, nor on the line numbers that follow Path.
	Path string
	Dirs []string
}
