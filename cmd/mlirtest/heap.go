package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// heapFloor is the size below which a compiler's heap is not collected. LLVM's tools take more
// than this just to start.
const heapFloor = 88 << 20

// collectLate puts off the first garbage collection, and then leaves the collector as it was. A
// compiler keeps nearly all that it parses, so early collections cost time and free nothing.
// It changes the whole process, so tools cannot call it themselves.
func collectLate() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usualFloor = 4 << 20 // the runtime scales this by the percentage
	usual := debug.SetGCPercent(100 * heapFloor / usualFloor)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// ballast counts as live heap, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // being reachable is its job

// collectSeldom suits a run of many small tests, which keeps so little that the collector would
// otherwise start again every few megabytes.
func collectSeldom() { ballast = make([]byte, 24<<20) }
