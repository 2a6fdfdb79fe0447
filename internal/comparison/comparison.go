// Package comparison is what the test runner and a compiler say to each other under --verify-execution.
// The runner links no compiler, so it calls one as a tool: the standard input is a [Request] in JSON,
// and the standard output has a [Reply] for each of its pairs, as soon as that is known.
package comparison

// Settings choose the inputs on which functions are run.
type Settings struct {
	Seed, Effort     int
	Aliasing, Poison bool
}

// A Request asks whether some passes have changed what some programs do.
type Request struct {
	Settings
	Passes   []Pass
	Dialects []string // those that the passes' tool has; nil if it does not say
	Pairs    []Pair
}

// A Pass is a flag that names a pass, or gives a pipeline.
type Pass struct {
	Name       string
	Value      string // the pass's options, or the pipeline's text
	IsPipeline bool
}

// Flag returns the pass as one word of a command line.
func (p Pass) Flag() string {
	if p.Value == "" && !p.IsPipeline {
		return "--" + p.Name
	}
	return "--" + p.Name + "=" + p.Value
}

// A Pair is one program, before and after the passes.
type Pair struct{ Before, After Text }

// A Text is one chunk of MLIR.
type Text struct {
	IR      []byte
	Generic bool // the passes' tool has printed it in generic form
}

// A Reply is the result for one pair.
type Reply struct {
	// If either of these gives a reason, there are no results. That side's generic form may have some.
	BeforeUnreadable, AfterUnreadable string

	Functions []Function
	// Prefixes has the first pass, then the first two, and so on, if any function is different.
	Prefixes []Prefix
}

// A Function is the result for one function. It behaves the same if it has neither a Difference nor a Cause.
type Function struct {
	Name       string
	Difference string // the inputs and both results, in several lines
	Cause      string // why it was not compared, as a clause by which to count
	Reason     string // the same in detail
}

// A Prefix is the passes up to one of them.
type Prefix struct {
	Last   string // the name of that one
	Passes []Pass
}
