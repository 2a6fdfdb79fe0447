package main

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/cmd/mlirtest/internal/collector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
)

const (
	// heapGrowth is the percentage by which a compiler's heap may grow between collections. With the
	// usual 100, lowering a large module would take more memory than it does in LLVM.
	heapGrowth = 50
	// circuitGrowth is the same for hlstool, which keeps most of what it builds, so that collecting
	// sooner takes a third more time and saves little.
	circuitGrowth = 200
	// irPerByte is about how much memory the IR for one byte of text takes.
	irPerByte = 12
)

// tuneForOneCompilation changes the whole process, so tools cannot call it themselves.
func tuneForOneCompilation(name string, call *tool.Call) {
	ir.KeepInterned()
	var kept int64 // the parts of a split file are not kept together
	if !slices.ContainsFunc(call.Args, func(arg string) bool { return strings.Contains(arg, "-split-input-file") }) {
		kept = irPerByte * collector.InputSize(call)
	}
	growth := heapGrowth
	if name == "hlstool" {
		growth = circuitGrowth
	}
	collector.PutOff(kept, growth)
}

// ballast counts as live heap, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // being reachable is its job

// collectSeldom suits a run of many small tests, which keeps so little that the collector would
// otherwise start again every few megabytes.
func collectSeldom() { ballast = make([]byte, 24<<20) }
