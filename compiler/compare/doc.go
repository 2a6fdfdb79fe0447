// Package compare catches a miscompile by running the functions of a module before and after it is
// transformed, on the same inputs.
//
//	reference := compare.New(before, compare.Options{})
//	report, err := reference.Compare(ctx, after)
//
// Each function is the [Same], [Different] or [Unknown]. Where the original has undefined behaviour
// or gives poison, anything is allowed. A type of another dialect takes part by implementing [Type].
//
// A comparison of one function goes as follows. A search (search.go) finds inputs on which the
// original is well defined, and further ones come from the constants and comparisons of both programs
// (sweep.go, steer.go). A run (runner.go) lists all that a caller can see. If two runs disagree
// (refine.go), the original runs again while its operations use their liberties, such as rounding
// another way (vary.go). Only what moves in those runs may differ, and only by about as much.
package compare
