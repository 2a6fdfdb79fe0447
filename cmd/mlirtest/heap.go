package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
)

const (
	// heapFloor is the size below which a compiler's heap is not collected. LLVM's tools take more
	// than this just to start.
	heapFloor = 80 << 20
	// heapGrowth is the percentage by which it may grow between later collections. With the usual
	// 100, lowering a large module would take more memory than it does in LLVM.
	heapGrowth = 50
	// circuitGrowth is the same for hlstool, which keeps most of what it builds, so that collecting
	// sooner takes a third more time and saves little.
	circuitGrowth = 200
	// irPerByte is about how much memory the IR for one byte of text takes.
	irPerByte = 12
	// maxHeapFloor keeps a huge input from putting off collection for good.
	maxHeapFloor = 1 << 30
)

// tuneForOneCompilation puts off the first garbage collection. A compiler keeps nearly all that it
// parses, so early collections cost time and free nothing.
// It changes the whole process, so tools cannot call it themselves.
func tuneForOneCompilation(call *tool.Call) {
	ir.KeepInterned()
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	floor := int64(heapFloor)
	if !slices.ContainsFunc(call.Args, func(arg string) bool { return strings.Contains(arg, "-split-input-file") }) {
		floor = min(floor+irPerByte*inputSize(call), maxHeapFloor) // parts are not kept together
	}
	growth := heapGrowth
	if call.Name == "hlstool" || len(call.Args) > 0 && call.Args[0] == "hlstool" {
		growth = circuitGrowth
	}
	collectAfter(percentFor(floor), growth)
}

// percentFor returns the setting under which a nearly empty heap grows to this size.
func percentFor(floor int64) int {
	const usualFloor = 4 << 20 // the runtime scales this by the percentage
	return int(100 * floor / usualFloor)
}

// collectAfter sets the heap's growth until the next collection, after which it is growth, or
// what it takes to reach heapFloor again.
func collectAfter(percent, growth int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(growth)
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		toFloor := int(uint64(100+growth)*heapFloor/max(stats.NextGC, 1)) - 100
		collectAfter(min(max(toFloor, growth), percentFor(heapFloor)), growth)
	}, struct{}{})
}

// inputSize guesses the size of a compiler's input from the files that the call names.
func inputSize(call *tool.Call) (size int64) {
	if info, err := os.Stdin.Stat(); err == nil {
		size = info.Size()
	}
	for i, arg := range call.Args {
		if strings.HasPrefix(arg, "-") || i > 0 && call.Args[i-1] == "-o" {
			continue
		}
		if info, err := os.Stat(call.Path(arg)); err == nil {
			size = max(size, info.Size())
		}
	}
	return size
}

// ballast counts as live heap, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // being reachable is its job

// collectSeldom suits a run of many small tests, which keeps so little that the collector would
// otherwise start again every few megabytes.
func collectSeldom() { ballast = make([]byte, 24<<20) }
