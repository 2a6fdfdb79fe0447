package compare

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Outcome is the result of a comparison. Its value is the exit status of the tools that compare.
type Outcome int

// The outcomes.
const (
	Same      Outcome = iota // on every input that was tried, of which at least one was well defined
	Different                // on some input
	Unknown                  // the two could not be compared
)

// Cause says why a function could not be compared. It completes "not compared, because".
type Cause string

// The causes.
const (
	AlwaysUndefined  Cause = "no input was found on which it is well defined"
	OverLimit        Cause = "it takes too many steps or too much memory"
	CannotRunBefore  Cause = "the original cannot be run"
	CannotRunAfter   Cause = "the transformed function cannot be run"
	UnknownRewritten Cause = "an operation of unknown meaning was rewritten"
	Unstable         Cause = "what it does depends on rounding"
	Unused           Cause = "it is private and nothing calls it"
)

// Function is the result for one function of the original.
type Function struct {
	Name    string
	Loc     ir.Loc
	Outcome Outcome
	Inputs  int // on how many well-defined inputs the two agreed
	// Private marks a private function that nothing calls. A pass may take it for dead, so it is never
	// Different, and a report does not need it. One that is called runs through its callers.
	Private bool

	Difference *Difference // if it is Different
	Cause      Cause       // if it is Unknown
	Reason     string      // the same in detail
}

// Difference is a call whose behaviour has changed.
type Difference struct {
	Inputs        string // such as "3, -1"
	Before, After string // such as "returns 3"
}

// String shows a difference in three lines, and any other outcome in one.
func (f Function) String() string {
	switch f.Outcome {
	case Different:
		return fmt.Sprintf("@%s(%s)\n  before: %s\n  after:  %s", f.Name, f.Difference.Inputs, f.Difference.Before, f.Difference.After)
	case Unknown:
		return fmt.Sprintf("@%s: %s", f.Name, f.Reason)
	}
	return fmt.Sprintf("@%s: the same on %d inputs", f.Name, f.Inputs)
}

// Report has the result for each function, in the order of the original.
type Report struct {
	Functions []Function
}

// Outcome is Different if any function is. It is Same if every public function is, and at least one
// function was compared.
func (r Report) Outcome() Outcome {
	if r.FirstDifferent() != nil {
		return Different
	}
	for _, f := range r.Functions {
		if f.Outcome == Unknown && !f.Private {
			return Unknown
		}
	}
	if r.Count(Same) == 0 {
		return Unknown
	}
	return Same
}

// FirstDifferent returns the first function that is Different, or nil.
func (r Report) FirstDifferent() *Function {
	for i := range r.Functions {
		if r.Functions[i].Outcome == Different {
			return &r.Functions[i]
		}
	}
	return nil
}

// Count returns how many functions have an outcome.
func (r Report) Count(outcome Outcome) (n int) {
	for _, f := range r.Functions {
		if f.Outcome == outcome {
			n++
		}
	}
	return n
}

// ComparedAny reports whether a public function is the Same, or a private one if there is no other kind.
func (r Report) ComparedAny() bool {
	return r.Outcome() == Same || slices.ContainsFunc(r.Functions, func(f Function) bool { return f.Outcome == Same && !f.Private })
}
