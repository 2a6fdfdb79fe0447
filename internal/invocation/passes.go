package invocation

import (
	"path/filepath"
	"slices"
	"strings"
)

// A Role is what an argument is to a tool that runs passes.
type Role int

// The roles.
const (
	Flag     Role = iota // any flag that names no pass
	Operand              // a word that is neither a flag nor its value, such as the input file or "-"
	Pass                 // a pass given as a flag; the value is its options
	Pipeline             // --pass-pipeline, or -passes of LLVM's opt; the value is its text
)

// An Argument is an operand, or a flag with its value.
type Argument struct {
	Role  Role
	Index int      // of its first word in the command
	Words []string // as they were typed
	Name  string   // of a flag, without its dashes
	Value string
}

// RunsPasses reports whether the argument is a pass or a pipeline.
func (a Argument) RunsPasses() bool { return a.Role == Pass || a.Role == Pipeline }

// Arguments sorts the words after the program. A project's tool has flags of its own, so isPass says
// which of those that MLIR's driver lacks are passes; see [PassesInHelp]. If it is nil, all are.
func (c Command) Arguments(isPass func(flag string) bool) (arguments []Argument) {
	tool := c.Tool()
	for i := 1; i < len(c); i++ {
		name, value, hasValue := SplitFlag(c[i])
		a := Argument{Index: i, Words: c[i : i+1], Name: name, Value: value}
		isLLVMPipeline := tool == "opt" && name == "passes"
		if !hasValue && (TakesValue(name) || isLLVMPipeline) && i+1 < len(c) {
			a.Words, a.Value = c[i:i+2], c[i+1]
			i++
		}
		switch {
		case name == "":
			a.Role = Operand
		case name == "pass-pipeline" || name == "p" || isLLVMPipeline:
			a.Role = Pipeline
		case tool == "opt" && slices.Contains([]string{"O1", "O2", "O3", "Os", "Oz"}, name):
			a.Role = Pass
		case tool.MayPrintMLIR() && !isDriverFlag(name) && (isPass == nil || isPass(name)):
			a.Role = Pass
		}
		arguments = append(arguments, a)
	}
	return arguments
}

// Input returns the index of the word that names the input file, or -1 for standard input. That is
// the first operand that ends in .mlir, or else the last one that isFile accepts. isFile may be nil.
func (c Command) Input(isFile func(name string) bool) int {
	input := -1
	for _, a := range c.Arguments(nil) {
		word := a.Words[0]
		switch {
		case a.Role != Operand || strings.HasPrefix(word, "-"):
		case filepath.Ext(word) == ".mlir":
			return a.Index
		case isFile != nil && isFile(word):
			input = a.Index
		}
	}
	return input
}

// Output returns the file that -o names, or "" for standard output.
func (c Command) Output() (file string) {
	for _, a := range c.Arguments(nil) {
		if a.Name == "o" {
			file = a.Value
		}
	}
	if file == "-" || file == "/dev/stdout" {
		return ""
	}
	return file
}

// TakesValue reports whether a flag of MLIR's tools may have its value in the next word.
func TakesValue(flag string) bool {
	switch flag {
	case "o", "p", "pass-pipeline", "e", "entry-point-result", "shared-libs", "debug-only", "irdl-file",
		"load-pass-plugin", "load-dialect-plugin", "log-actions-to", "profile-actions-to", "output-split-marker",
		"mlir-print-ir-before", "mlir-print-ir-after", "mlir-print-ir-tree-dir", "mlir-generate-reproducer",
		"mlir-pass-pipeline-crash-reproducer", "mlir-elide-elementsattrs-if-larger", "verify-execution-seed":
		return true
	}
	return false
}

// isDriverFlag reports whether a flag belongs to every *-opt tool, and so names no pass.
func isDriverFlag(flag string) bool {
	return TakesValue(flag) || OnlyLogsOrStores(flag) || strings.HasPrefix(flag, "mlir-") || slices.Contains([]string{
		"allow-unregistered-dialect", "split-input-file", "verify-diagnostics", "verify-each", "verify-roundtrip",
		"verify-execution", "no-implicit-module", "run-reproducer",
	}, flag)
}

// OnlyLogsOrStores reports whether a flag only logs, or only chooses where and how the output is stored.
func OnlyLogsOrStores(flag string) bool {
	for _, prefix := range []string{
		"mlir-print-ir-", "mlir-timing", "mlir-pass-statistics", "mlir-pass-pipeline-", "mlir-elide-",
		"emit-bytecode", "remarks-output", "mlir-print-stacktrace",
	} {
		if strings.HasPrefix(flag, prefix) {
			return true
		}
	}
	return slices.Contains([]string{
		"o", "debug", "debug-only", "color", "dump-pass-pipeline", "log-actions-to", "profile-actions-to",
		"mlir-generate-reproducer", "mlir-pretty-debuginfo",
	}, flag)
}

// PassesInHelp returns the passes and pipelines that MLIR's driver lists in its --help, or nil.
func PassesInHelp(help string) (names []string) {
	_, section, _ := strings.Cut(help, "\n    Passes:\n")
	for line := range strings.Lines(section) {
		if entry, ok := strings.CutPrefix(line, "      --"); ok {
			name, _, _ := strings.Cut(strings.TrimSpace(entry), " ")
			names = append(names, name)
		} else if strings.HasPrefix(line, "  -") {
			break
		}
	}
	return names
}
