package main

import (
	"context"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	compiler "github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/utility"
)

const (
	// heapGrowth is the percentage by which a compiler's heap may grow between collections. With the
	// usual 100, lowering a large module would take more memory than it does in LLVM.
	heapGrowth = 30
	// circuitGrowth is the same for hlstool, which keeps most of what it builds, so that collecting
	// sooner takes a third more time and saves little.
	circuitGrowth = 200
	// runnerOverhead is what the runner needs beside the program's memory and its IR.
	runnerOverhead = 32 << 20
	// mostPerByte is about how much memory the IR for one byte of text takes, at most.
	mostPerByte = 12
	// leastPerByte is the same for long lines, as in the vector and tosa dialects. The first collection
	// waits only for this much, or such input would take more memory than it does in LLVM.
	leastPerByte = 4
)

// tuneHeap suits the collector to the command that the process was started as. That changes the whole
// process, so tools cannot do it themselves.
func tuneHeap(call *tool.Call) {
	names := []string{call.Name}
	if len(call.Args) > 0 {
		names = append(names, call.Args[0])
	}
	for _, name := range names {
		switch {
		case find(utility.Commands(), name) != nil:
			if inputSize(call) > 1<<20 { // for less, it would cost more than it saves
				delayCollection(0, 100)
			}
			return
		case find(compiler.Commands(), name) != nil:
			tuneForOneCompilation(name, call)
			return
		}
	}
	collectSeldom()
}

func tuneForOneCompilation(name string, call *tool.Call) {
	ir.KeepInterned()
	var size int64 // the parts of a split file are not kept together
	if !slices.ContainsFunc(call.Args, func(arg string) bool { return strings.Contains(arg, "-split-input-file") }) {
		size = inputSize(call)
	}
	growth := heapGrowth
	if name == "hlstool" {
		growth = circuitGrowth
	}
	delayCollection(leastPerByte*size, growth)
	if slices.Contains(runnerNames[:], name) {
		args := call.Args
		if call.Name != name {
			args = args[1:]
		}
		limitHeap(driver.RunnerMemoryLimit(args) + mostPerByte*size)
	}
}

var runnerNames = [...]string{"mlir-runner", "mlir-cpu-runner"}

// limitHeap has the collector keep the process near what a program may take, unless the user has set a limit.
func limitHeap(programBytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(programBytes + runnerOverhead)
	}
}

// limitHeapOfRunners makes --max-memory hold in a worker, which serves one call at a time.
func limitHeapOfRunners(compilers map[string]tool.Func) {
	for _, name := range runnerNames {
		run := compilers[name]
		compilers[name] = func(ctx context.Context, call *tool.Call) int {
			before := debug.SetMemoryLimit(-1) // this only reads it
			defer debug.SetMemoryLimit(before)
			limitHeap(driver.RunnerMemoryLimit(call.Args) + mostPerByte*inputSize(call) + int64(len(ballast)))
			return run(ctx, call)
		}
	}
}

// ballast counts as live heap, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // being reachable is its job

// collectSeldom suits a run of many small tests, which keeps so little that the collector would
// otherwise start again every few megabytes.
func collectSeldom() { ballast = make([]byte, 24<<20) }
