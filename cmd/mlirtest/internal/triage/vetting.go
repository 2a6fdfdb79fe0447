package triage

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// knownTools are the only programs that add runs for a report, unless --tool names another.
// Each is found by its bare name, never by a path that the report gives.
func knownTools() []string {
	names := []string{
		"circt-translate", "firtool", "hlstool", "fir-opt", "cir-opt", "heir-opt", "iree-opt", "mlir-hlo-opt",
		"onnx-mlir-opt", "stablehlo-opt", "tf-opt", "torch-mlir-opt", "triton-opt",
	}
	for _, c := range tools.Commands() {
		names = append(names, c.Name)
	}
	return names
}

// standIns returns the tools that might do the work of one in a report, best first.
func (a *adder) standIns(ctx context.Context, reported string) (names []string) {
	plain := string(invocation.ToolAt(reported))
	if _, pinned := a.userPins[reported]; pinned {
		return []string{reported}
	}
	if slices.Contains(knownTools(), plain) {
		names = append(names, reported, plain, a.newestVersion(plain))
	}
	if invocation.Tool(plain).IsOpt() {
		names = append(names, "mlir-opt", a.newestVersion("mlir-opt"))
	}
	var found []string
	for _, name := range names {
		if name != "" && !slices.Contains(found, name) && a.available(ctx, name) {
			found = append(found, name)
		}
	}
	return found
}

// newestVersion returns the name that Debian gives a tool on PATH, such as mlir-opt-22, or "".
func (a *adder) newestVersion(name string) string {
	const newest, oldest = 40, 12
	for version := newest; version >= oldest; version-- {
		if versioned := name + "-" + strconv.Itoa(version); shell.LookPath(versioned, a.dir, a.call.Getenv("PATH")) != "" {
			return versioned
		}
	}
	return ""
}

// available reports whether the new test's suite has a tool, and pins the name to the same program.
func (a *adder) available(ctx context.Context, name string) bool {
	if found, asked := a.tools[name]; asked {
		return found
	}
	found := a.found(name)
	result, err := a.tryTest(ctx, testFile{runs: []string{name + " --version"}})
	if err == nil && result.Shell != nil && len(result.Shell.Lines) > 0 {
		pipelines := result.Shell.Lines[len(result.Shell.Lines)-1].Pipelines
		if len(pipelines) == 1 {
			ran := pipelines[0].Stages[0]
			found = !ran.NotFound
			if found {
				a.pins[name] = cmp.Or(ran.Path, programs.Builtin)
			}
		}
	}
	a.tools[name] = found
	return found
}

// reachesOutside reports whether a flag could make a tool load, run, read or write another file.
func reachesOutside(flag string) bool {
	name, value, _ := invocation.SplitFlag(flag)
	if name == "split-input-file" || name == "output-split-marker" {
		return false
	}
	if strings.ContainsAny(value, `/\`) || strings.HasPrefix(name, "load") {
		return true
	}
	return containsAny(flag, "file=", "filename=", "path=", "paths=", "dir=", "directory=", "libs=", "toolkit=")
}

// vet turns a reported command into one that is safe to run, using the nth stand-in for each tool.
// The notes say what it changed. It returns false if there is no such stand-in.
func (a *adder) vet(ctx context.Context, reported reportedCommand, n int) (_ command, notes []string, ok bool) {
	var stages []stage
	for _, words := range reported.stages {
		program := []string{self, "mlir-runner"} // which interprets: a real runner would execute the report's code
		if !invocation.ToolAt(words[0]).IsRunner() {
			names := a.standIns(ctx, words[0])
			if len(stages) == 0 && n >= len(names) {
				return command{}, nil, false
			} else if len(names) == 0 {
				notes = append(notes, fmt.Sprintf("left out %s and what follows it, as it is not installed", words[0]))
				break
			}
			program = []string{names[min(n, len(names)-1)]}
			if program[0] != words[0] {
				notes = append(notes, fmt.Sprintf("used %s in place of %s", program[0], words[0]))
			}
		}
		var flags []string
		for _, flag := range words[1:] {
			name, _, _ := invocation.SplitFlag(flag)
			if invocation.OnlyLogsOrStores(name) || name == "shared-libs" || name == "run-reproducer" {
				continue
			} else if reachesOutside(flag) {
				notes = append(notes, "left out "+flag+", which names a file")
				continue
			}
			current := a.modernize(ctx, program, flag)
			flags = append(flags, current)
			if current != flag {
				notes = append(notes, fmt.Sprintf("read %s as %s", flag, current))
			}
		}
		next, err := newStage(program, flags, -1, func(flag string) bool { return a.mayBePass(ctx, program, flag) })
		if err != nil {
			return command{}, nil, false
		}
		stages = append(stages, next)
	}
	c, err := newCommand(stages)
	return c, slices.Compact(notes), err == nil
}

// modernize respells a flag that an older tool took.
func (a *adder) modernize(ctx context.Context, program []string, flag string) string {
	name, value, _ := invocation.SplitFlag(flag)
	if name == "pass-pipeline" {
		anchor, _, nested := strings.Cut(value, "(")
		anchor = strings.TrimSpace(anchor)
		if !nested || anchor != "builtin.module" && anchor != "any" {
			return "--pass-pipeline=builtin.module(" + value + ")"
		}
	} else if current := currentName(name); current != name && !a.mayBePass(ctx, program, name) {
		return strings.Replace(flag, name, current, 1)
	} else if strings.HasPrefix(name, "print-ir-") || name == "print-op-generic" || name == "disable-threading" {
		return strings.Replace(flag, name, "mlir-"+name, 1)
	}
	return flag
}

// qualifyOperations respells IR from before 2022, when func, addi and the like needed no prefix.
func (a *adder) qualifyOperations(text string) string {
	registry := a.compiler.Registry()
	bare := regexp.MustCompile(`(?m)^([ \t]*(?:%[^=\n]*= *)?)(?:std\.|builtin\.)?([a-z_]+)([ (])`)
	return bare.ReplaceAllStringFunc(text, func(line string) string {
		m := bare.FindStringSubmatch(line)
		for _, dialect := range []string{"arith", "cf", "func", "memref", "math"} {
			if name := dialect + "." + m[2]; registry.Op(name) != nil && m[2] != "return" {
				return m[1] + name + m[3]
			}
		}
		return line
	})
}

// guessCommand makes a command for a snippet in a report that gives none: from the name of the
// patched file, or the flags in the prose, or else the first pass that the prose names.
func (a *adder) guessCommand(ctx context.Context, s snippet) reportedCommand {
	words := strings.FieldsFunc(a.report.prose, func(r rune) bool { return strings.ContainsRune(" \t\n`'\",.:;()[]*", r) })
	tool := "mlir-opt"
	if i := slices.IndexFunc(words, func(w string) bool { return looksLikeCompiler(w) && invocation.ToolAt(w).IsOpt() }); i >= 0 {
		tool = invocation.BaseName(words[i])
	}
	var known []string
	for _, name := range a.standIns(ctx, tool) {
		known = append(known, a.passList(ctx, []string{name})...)
	}
	isPass := func(name string) bool { return slices.Contains(known, currentName(name)) }
	guess := func(origin string, flags ...string) reportedCommand {
		return reportedCommand{stages: [][]string{append([]string{tool}, flags...)}, origin: origin}
	}
	if names := passesForFile(s.label); names != nil {
		if i := slices.IndexFunc(names, isPass); i >= 0 {
			return guess("the name of the patched file", "--"+names[i])
		}
		if containsAny(filepath.Base(s.label), "invalid", "error", "ops", "roundtrip") {
			return guess("the name of the patched file")
		}
	}
	var flags, seen []string
	for _, word := range words {
		if name, _, _ := invocation.SplitFlag(word); isPass(name) && !slices.Contains(seen, name) {
			flags, seen = append(flags, word), append(seen, name)
		}
	}
	if flags != nil {
		return guess("the flags in the text", flags...)
	}
	for _, word := range words {
		if name := strings.ToLower(word); isPass(name) {
			return guess("a pass that the text names", "--"+currentName(name))
		}
	}
	return guess("no part of the report, which names no pass")
}
