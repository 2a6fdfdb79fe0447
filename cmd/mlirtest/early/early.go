// Package early runs FileCheck, not, count or split-file, if the process was started as one of them,
// before the compiler's packages declare their operations. Those declarations take longer than a
// usual FileCheck does, and another runner starts one for each test.
//
// Go initializes next the first package, by import path, whose imports are done. This one sorts
// before the compiler and imports none of it.
package early

import (
	"context"
	"os"

	"github.com/mlirtest/mlirtest/cmd/mlirtest/internal/collector"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/utility"
)

func init() {
	call := harness.ProcessCall()
	if call.Name == "mlirtest" && len(call.Args) > 0 {
		call.Name, call.Args = call.Args[0], call.Args[1:]
	}
	for _, c := range utility.Commands() {
		if c.Name != call.Name {
			continue
		}
		if collector.InputSize(call) > 1<<20 { // for less, it would cost more than it saves
			collector.PutOff(0, 100)
		}
		os.Exit(c.Run(context.Background(), call))
	}
}
