package invocation

import (
	"path"
	"slices"
	"strings"
)

// A Tool is a program's name without its folder, ".exe" or version: mlir-opt for /usr/bin/mlir-opt-22.
type Tool string

// ToolAt returns the tool that a path or a bare name stands for.
func ToolAt(program string) Tool {
	name := BaseName(program)
	if stem := strings.TrimRight(name, "0123456789."); stem != name {
		if unversioned, ok := strings.CutSuffix(stem, "-"); ok {
			return Tool(unversioned)
		}
	}
	return Tool(name)
}

// BaseName returns a program's name without its folder or ".exe", whichever system's path that is.
func BaseName(program string) string {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	if extension := path.Ext(name); strings.EqualFold(extension, ".exe") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// IsFileCheck reports whether the tool is FileCheck, or a port or a wrapper such as filecheck.py.
func (t Tool) IsFileCheck() bool { return strings.HasPrefix(strings.ToLower(string(t)), "filecheck") }

// IsOpt reports whether the tool is named like mlir-opt, which reads MLIR, runs passes and prints MLIR.
func (t Tool) IsOpt() bool { return strings.HasSuffix(string(t), "-opt") }

// IsTranslate reports whether the tool is named like mlir-translate, which imports or exports MLIR.
func (t Tool) IsTranslate() bool { return strings.HasSuffix(string(t), "-translate") }

// IsRunner reports whether the tool is mlir-runner, under its present name or its old one.
func (t Tool) IsRunner() bool { return t == "mlir-runner" || t == "mlir-cpu-runner" }

// MayPrintMLIR reports whether the tool's output may be MLIR. That holds for an unknown one.
func (t Tool) MayPrintMLIR() bool {
	return !t.IsTranslate() && !strings.HasSuffix(string(t), "-runner") &&
		!slices.Contains([]Tool{"firtool", "hlstool", "arcilator", "iree-compile", "llc", "lli", "opt"}, t)
}
