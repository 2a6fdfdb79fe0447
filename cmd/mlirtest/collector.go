package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// A process that runs one tool keeps nearly all that it reads, so early garbage collections cost
// time and free nothing.

// heapFloor is the size below which the heap is not collected. LLVM's MLIR tools take more than this
// just to start.
const heapFloor = 80 << 20

// delayCollection delays the first collection by as many bytes as are expected to be kept, and then lets the
// heap grow by a percentage between collections. It yields to GOGC and GOMEMLIMIT.
func delayCollection(kept int64, growth int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		const most = 1 << 30 // so that a huge input does not put it off for good
		collectAfter(percentFor(min(heapFloor+kept, most)), growth)
	}
}

// inputSize guesses the size of a tool's input from the files that the call names.
func inputSize(call *tool.Call) (size int64) {
	if info, err := os.Stdin.Stat(); err == nil {
		size = info.Size()
	}
	for i, arg := range call.Args {
		if _, file, ok := strings.Cut(arg, "-input-file="); ok {
			arg = file
		}
		if strings.HasPrefix(arg, "-") || i > 0 && call.Args[i-1] == "-o" {
			continue
		}
		if info, err := os.Stat(call.Path(arg)); err == nil {
			size = max(size, info.Size())
		}
	}
	return size
}

// percentFor returns the setting under which a nearly empty heap grows to this size.
func percentFor(size int64) int {
	const usualFloor = 4 << 20 // the runtime scales this by the percentage
	return int(100 * size / usualFloor)
}

// collectAfter sets the heap's growth until the next collection, after which it is growth, or
// what it takes to reach the floor again.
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
