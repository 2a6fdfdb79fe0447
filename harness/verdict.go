package harness

import (
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
)

// Builtin is the value of a pin that selects the tool built into the binary.
const Builtin = config.Builtin

// Passed reports whether the test ran and passed.
func (r *Result) Passed() bool { return r.Code == report.Pass }

// FailedAsExpected reports whether the test failed as its XFAIL or KNOWN-BUG line says.
func (r *Result) FailedAsExpected() bool { return r.Code == report.XFail }
