package triage

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/execute"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/internal/python"
)

// self is the name under which a command asks for one of this binary's tools.
const self = "mlirtest"

// A command is a chain of tools, of which the first reads the input. Its methods return copies.
type command struct {
	stages []stage
	runner []string // the flags of a runner that followed the stages, whose work our interpreter does
	runs   bool     // whether there was such a runner
}

// A stage is one tool with its arguments.
type stage struct {
	program []string // the tool, or "mlirtest" and the tool
	args    []arg
}

// An arg is a flag with its value, a pass, or the place of the input file.
type arg struct {
	kind    argKind
	words   []string     // as they were typed; none for inputArg and pipelineArg
	mention pass.Mention // for passArg and pipelineArg
}

type argKind int

const (
	flagArg     argKind = iota
	inputArg            // the input file
	passArg             // a pass given as a flag
	pipelineArg         // one pass of a --pass-pipeline
)

func (a arg) isPass() bool { return a.kind == passArg || a.kind == pipelineArg }

// flag returns the name of a flagArg, and "" for the other kinds.
func (a arg) flag() string {
	if a.kind != flagArg {
		return ""
	}
	name, _, _ := splitFlag(a.words[0])
	return name
}

// splitFlag takes "--name=value" apart. The name is empty if the word is no flag.
func splitFlag(word string) (name, value string, hasValue bool) {
	if !strings.HasPrefix(word, "-") {
		return "", "", false
	}
	return strings.Cut(strings.TrimLeft(word, "-"), "=")
}

// toolName returns a program's name without its folder, whichever system's path that is.
func toolName(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexAny(path, `/\`)+1:], ".exe")
}

// unversioned returns mlir-opt for mlir-opt-22.
func unversioned(name string) string {
	if stem := strings.TrimRight(name, "0123456789."); stem != name && strings.HasSuffix(stem, "-") {
		return stem[:len(stem)-1]
	}
	return name
}

func isRunner(name string) bool {
	return slices.Contains([]string{"mlir-runner", "mlir-cpu-runner"}, unversioned(name))
}

func (s stage) name() string { return toolName(s.program[len(s.program)-1]) }

// printsIR reports whether the tool is like mlir-opt. One that we know nothing of is taken to be.
func (s stage) printsIR() bool {
	name := unversioned(s.name())
	return !strings.HasSuffix(name, "-translate") && !strings.HasSuffix(name, "-runner") &&
		!slices.Contains([]string{"firtool", "hlstool", "arcilator", "iree-compile", "llc", "lli", "opt"}, name)
}

// takesValue reports whether a flag of MLIR's tools may have its value in the next word.
func takesValue(flag string) bool {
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
	return takesValue(flag) || isNoise(flag) || strings.HasPrefix(flag, "mlir-") || slices.Contains([]string{
		"allow-unregistered-dialect", "split-input-file", "verify-diagnostics", "verify-each", "verify-roundtrip",
		"verify-execution", "no-implicit-module", "run-reproducer",
	}, flag)
}

// isNoise reports whether a flag only logs, or only chooses where and how the output is stored.
func isNoise(flag string) bool {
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

// newStage sorts a tool's arguments. The one at index input, if any, is the input file.
func newStage(program, words []string, input int, isPass func(flag string) bool) (stage, error) {
	s := stage{program: program}
	for i := 0; i < len(words); i++ {
		a := arg{words: words[i : i+1]}
		name, value, hasValue := splitFlag(words[i])
		if !hasValue && takesValue(name) && i+1 < len(words) {
			a.words, value = words[i:i+2], words[i+1]
			i++
		}
		switch {
		case i == input:
			a = arg{kind: inputArg}
		case words[i] == "-" && name == "" || isNoise(name):
			continue
		case name == "pass-pipeline" || name == "p":
			if err := s.addPipeline(value); err != nil {
				return s, err
			}
			continue
		case name != "" && s.printsIR() && !isDriverFlag(name) && isPass(name):
			a.kind, a.mention = passArg, pass.Mention{Name: name, Options: value}
		}
		s.args = append(s.args, a)
	}
	return s, nil
}

func (s *stage) addPipeline(text string) error {
	mentions, err := pass.Outline(strings.Join(strings.Fields(text), " "))
	if err != nil {
		return fmt.Errorf("cannot read the pipeline:\n%w", err)
	}
	for _, m := range mentions {
		s.args = append(s.args, arg{kind: pipelineArg, mention: m})
	}
	return nil
}

// words returns the stage's command line.
func (s stage) words(input string) []string {
	words := slices.Clone(s.program)
	var pipeline []pass.Mention
	for _, a := range s.args {
		switch a.kind {
		case inputArg:
			words = append(words, input)
		case pipelineArg:
			pipeline = append(pipeline, a.mention)
		default:
			words = append(words, a.words...)
		}
	}
	if pipeline != nil {
		words = append(words, "--pass-pipeline="+pass.Join(pipeline))
	}
	return words
}

// newCommand joins stages, and gives the first an input file if it has none.
func newCommand(stages []stage) (command, error) {
	var c command
	for _, s := range stages {
		if isRunner(s.name()) && len(c.stages) > 0 {
			c.runner, c.runs = s.words("")[len(s.program):], true
			break
		}
		c.stages = append(c.stages, s)
	}
	if len(c.stages) == 0 {
		return c, errors.New("the command runs no compiler")
	}
	first := &c.stages[0]
	if !slices.ContainsFunc(first.args, func(a arg) bool { return a.kind == inputArg }) {
		// Words before the first flag may be an interpreter's script.
		at := slices.IndexFunc(first.args, func(a arg) bool { return a.isPass() || a.flag() != "" })
		if at < 0 {
			at = len(first.args)
		}
		first.args = slices.Insert(slices.Clone(first.args), at, arg{kind: inputArg})
	}
	return c, nil
}

// quote protects a word from lit's shell and from a POSIX one, and leaves a flag's name bare.
func quote(word string) string {
	if name, value, ok := strings.Cut(word, "="); ok && value != "" && python.ShellQuote(name) == name {
		return name + "=" + python.ShellQuote(value)
	}
	return python.ShellQuote(word)
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// line returns the command as a shell takes it.
func (c command) line(input string) string {
	lines := make([]string, len(c.stages))
	for i, s := range c.stages {
		lines[i] = quoteAll(s.words(input))
	}
	return strings.Join(lines, " | ")
}

// runLine returns the command as a test's RUN line has it.
func (c command) runLine() string {
	const mark = "\x00" // no argument can hold it
	return strings.NewReplacer("%", "%%", quote(mark), "%s").Replace(c.line(mark))
}

// anchored returns the command with each tool's relative path made absolute, to run from elsewhere.
func (c command) anchored(dir string) command {
	c.stages = slices.Clone(c.stages)
	for i, s := range c.stages {
		if path := s.program[0]; toolName(path) != path && !filepath.IsAbs(path) {
			c.stages[i].program = slices.Concat([]string{filepath.Join(dir, path)}, s.program[1:])
		}
	}
	return c
}

func (c command) passes() (passes []pass.Mention) {
	for _, s := range c.stages {
		for _, a := range s.args {
			if a.isPass() {
				passes = append(passes, a.mention)
			}
		}
	}
	return passes
}

// filter keeps the arguments that keep selects.
func (c command) filter(keep func(arg) bool) command {
	c.stages = slices.Clone(c.stages)
	for i, s := range c.stages {
		c.stages[i].args = slices.DeleteFunc(slices.Clone(s.args), func(a arg) bool { return !keep(a) })
	}
	return c
}

// withoutPasses drops the passes from index lo up to hi, and the later stages that are left idle.
func (c command) withoutPasses(lo, hi int) command {
	n := 0
	c = c.filter(func(a arg) bool {
		if !a.isPass() {
			return true
		}
		n++
		return n <= lo || n > hi
	})
	idle := func(s stage) bool { return s.printsIR() && !slices.ContainsFunc(s.args, arg.isPass) }
	c.stages = append(c.stages[:1], slices.DeleteFunc(c.stages[1:], idle)...)
	return c
}

// prefix returns the command that runs the first n passes and prints the IR.
func (c command) prefix(n int) command {
	if i := slices.IndexFunc(c.stages, func(s stage) bool { return !s.printsIR() }); i > 0 {
		c.stages = c.stages[:i]
	}
	return c.withoutPasses(n, len(c.passes()))
}

func (c command) printsIR() bool { return c.stages[len(c.stages)-1].printsIR() }

func (c command) has(flag string) bool {
	return slices.ContainsFunc(c.stages, func(s stage) bool {
		return slices.ContainsFunc(s.args, func(a arg) bool { return a.flag() == flag })
	})
}

func (c command) without(flags ...string) command {
	return c.filter(func(a arg) bool { return !slices.Contains(flags, a.flag()) })
}

// with gives the last stage a flag, in place of any of the same name.
func (c command) with(word string) command {
	c.stages = slices.Clone(c.stages)
	last, added := &c.stages[len(c.stages)-1], arg{words: []string{word}}
	last.args = append(slices.DeleteFunc(slices.Clone(last.args), func(a arg) bool { return a.flag() == added.flag() }), added)
	return c
}

// entry returns the function that the command's runner starts at.
func (c command) entry() string {
	for i, word := range c.runner {
		if name, value, hasValue := splitFlag(word); name == "e" && hasValue {
			return value
		} else if name == "e" && i+1 < len(c.runner) {
			return c.runner[i+1]
		}
	}
	return "main"
}

// indexWidth returns the width that the command's passes give to index.
func (c command) indexWidth() int {
	reference := execute.Reference{IndexWidth: 64}
	for _, p := range c.passes() {
		reference.NoteIndexWidth(p.Name, p.Options)
	}
	return reference.IndexWidth
}
