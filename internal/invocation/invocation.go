// Package invocation answers "what is this command?" from its words alone: FileCheck, a tool like
// mlir-opt, a runner, and with which flags. The runner, lint, --update and triage all ask here, so
// they agree, and it makes no difference whose program it is.
package invocation

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A Command is a program and its arguments, without any not or env before them. It may be empty.
type Command []string

// Tool returns the program that the command runs.
func (c Command) Tool() Tool {
	if len(c) == 0 {
		return ""
	}
	return ToolAt(c[0])
}

// Flag returns the value that follows "=" in the last flag of that name, and whether there is one.
func (c Command) Flag(name string) (value string, found bool) {
	for _, word := range slices.Backward(c) {
		if flag, value, _ := SplitFlag(word); flag == name {
			return value, true
		}
	}
	return "", false
}

// VerifiesDiagnostics reports whether the command reads expected-* comments. Projects put their
// own prefixes before the flag's name.
func (c Command) VerifiesDiagnostics() bool {
	return slices.ContainsFunc(c, func(word string) bool {
		name, _, _ := SplitFlag(word)
		return strings.Contains(name, "verify-diagnostics")
	})
}

// HidesUnexpectedDiagnostics reports whether the command verifies only those that are expected.
func (c Command) HidesUnexpectedDiagnostics() bool {
	level, _ := c.Flag("verify-diagnostics")
	return level == "only-expected"
}

// SplitMarker returns the line at which the command splits its input, or "" if it does not.
func (c Command) SplitMarker() string {
	marker, splits := c.Flag("split-input-file")
	if splits && marker == "" {
		return verifydiag.DefaultMarker
	}
	return marker
}

// OnlyExamines reports whether the command judges what another wrote, and compiles nothing.
func (c Command) OnlyExamines() bool {
	_, comparesPrograms := c.Flag("same-as")
	tool := c.Tool()
	return comparesPrograms || tool.IsFileCheck() || slices.Contains([]Tool{"diff", "cmp", "grep", "count", "test"}, tool)
}

// FileCheck reads the command as FileCheck does. options is the value of FILECHECK_OPTS.
func (c Command) FileCheck(options string) (*filecheck.Command, error) {
	return filecheck.ParseCommand(append(llvmflag.Split(options), c[1:]...))
}

// SplitFlag takes "--name=value" apart. The name is empty if the word is no flag.
func SplitFlag(word string) (name, value string, hasValue bool) {
	if !strings.HasPrefix(word, "-") {
		return "", "", false
	}
	return strings.Cut(strings.TrimLeft(word, "-"), "=")
}
