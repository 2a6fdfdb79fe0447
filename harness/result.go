package harness

import "github.com/mlirtest/mlirtest/harness/internal/outcome"

// Result is a test's verdict, with as much of the evidence as it got far enough to produce.
// Its methods Passed, FailedAsExpected, Symptom and Culprit sum it up, and its field Shell has
// the status and the output of each command.
type Result = outcome.Result

// Symptom is a way in which a test can fail, as a KNOWN-BUG line names it.
type Symptom = outcome.Symptom

// The symptoms.
const (
	Crash       = outcome.Crash       // a command was ended by a signal, or panicked
	Hang        = outcome.Hang        // the test reached its time limit
	Error       = outcome.Error       // a tool refused its input
	WrongOutput = outcome.WrongOutput // the tools ran, and a check of their output failed
)
