package config

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/internal/script"
)

// Code is a kind of result, such as {"PASS", "Passed", false}.
type Code struct {
	Name    string
	Label   string // how the summary counts it
	Failure bool
}

// The codes that this package gives.
var (
	passed      = Code{"PASS", "Passed", false}
	skipped     = Code{"SKIPPED", "Skipped", false}
	unsupported = Code{"UNSUPPORTED", "Unsupported", false}
	failed      = Code{"FAIL", "Failed", true}
	unresolved  = Code{"UNRESOLVED", "Unresolved", true}
	timedOut    = Code{"TIMEOUT", "Timed Out", true}
)

// Result is the outcome of a test that its format ran.
type Result struct {
	Code        Code
	Output      string
	Missing     []string          // the REQUIRES conditions that made the test unsupported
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
	RunScript func(ctx context.Context, t *Test, commands []script.Command) Result
}

// Execute runs a test whose format is not [ShTest]. It is safe for concurrent use.
// The caller applies --xfail and --xfail-not to the result.
func (t *Test) Execute(ctx context.Context, opts ExecOptions) Result {
	start := time.Now()
	limited := ctx
	if opts.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, opts.Timeout)
		defer cancel()
	}
	var result Result
	switch t.Config.Format {
	case GoogleTest:
		result = t.runShard(limited)
	case Python:
		result = t.runInPython(limited, opts)
	default:
		result = Result{Code: unresolved, Output: "the suite's configuration does not set config.test_format\n"}
	}
	if opts.Timeout > 0 && time.Since(start) >= opts.Timeout && result.Code.Failure {
		result.Code = timedOut
		reason := fmt.Sprintf("Reached timeout of %g seconds", opts.Timeout.Seconds())
		if !strings.Contains(result.Output, reason) {
			result.Output += reason
		}
	}
	return result
}

func (t *Test) runInPython(ctx context.Context, opts ExecOptions) Result {
	var result Result
	var partial string // the output of the script that was running when time ran out
	arguments := object{"test": t.handle, "timeout": int(math.Ceil(opts.Timeout.Seconds()))}
	err := t.Suite.python.call(ctx, "execute", arguments, &result,
		func(ctx context.Context, call string, arguments json.RawMessage) (any, error) {
			if call != "script" {
				return answerQuestion(ctx, call, arguments)
			}
			return decoded(ctx, arguments, func(ctx context.Context, q scriptQuestion) (any, error) {
				if opts.RunScript == nil {
					return nil, errors.New("the caller of Execute gave no RunScript")
				}
				result := opts.RunScript(ctx, q.test(t.Suite), q.Commands)
				partial = result.Output
				return result, nil
			})
		})
	switch {
	case ctx.Err() != nil:
		return Result{Code: unresolved, Output: partial}
	case err != nil:
		return Result{Code: unresolved, Output: err.Error() + "\n"}
	}
	return result
}
