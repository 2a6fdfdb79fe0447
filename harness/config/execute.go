package config

import (
	"context"
	"encoding/json"
	"time"
)

// Code is a kind of result, such as {"PASS", "Passed", false}.
type Code struct {
	Name    string
	Label   string // how the summary counts it
	Failure bool
}

// Result is the outcome of a test that its format ran.
type Result struct {
	Code        Code
	Output      string
	Attempts    int               // 0 means one
	MaxAttempts int               // 0 if the test may not be retried
	Metrics     []Metric          // sorted by name
	Micro       map[string]Result // lit's micro-test results
	Elapsed     time.Duration     // set for Micro and Cases only

	// Cases are the results of a GoogleTest shard's cases. When the run is over they take the
	// shard's place in the summary and the reports, and the shard itself is left out if
	// Replaced is set: it stays only when it failed in a way that no case accounts for.
	Cases    []Case
	Replaced bool
}

// Case is one of the tests inside a GoogleTest shard.
type Case struct {
	Test   *Test
	Result Result
}

// Metric is a measurement that a format attached to a result.
type Metric struct {
	Name  string
	Text  string          // for the console
	Value json.RawMessage // for reports
}

// ExecOptions is what [Test.Execute] needs from the runner.
type ExecOptions struct {
	// Timeout is the limit for the test, or 0. Execute enforces it.
	Timeout time.Duration
	// RunScript runs t, whose format is ShTest, for a Python format that builds on lit's.
	// If commands is not nil, they are run as they are, once, and t's file is not read.
	RunScript func(ctx context.Context, t *Test, commands []string) Result
}

// Execute runs a test whose format is not [ShTest]. It is safe for concurrent use.
// The caller applies --xfail and --xfail-not to the result.
func (t *Test) Execute(ctx context.Context, opts ExecOptions) Result {
	return Result{Code: Code{"UNRESOLVED", "Unresolved", true}, Output: "the test's format is not supported\n"}
}
