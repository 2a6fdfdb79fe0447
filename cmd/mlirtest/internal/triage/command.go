package triage

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/invocation"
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

// newCommand joins stages, and gives the first an input file if it has none.
func newCommand(stages []stage) (command, error) {
	var c command
	for _, s := range stages {
		if s.tool().IsRunner() && len(c.stages) > 0 {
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
		if path := s.program[0]; invocation.BaseName(path) != path && !filepath.IsAbs(path) {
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
		if name, value, hasValue := invocation.SplitFlag(word); name == "e" && hasValue {
			return value
		} else if name == "e" && i+1 < len(c.runner) {
			return c.runner[i+1]
		}
	}
	return "main"
}

// indexWidth returns the width that the command's passes give to index.
func (c command) indexWidth() int {
	width, passes := ir.IndexWidth, tools.Standard().Passes
	for _, p := range c.passes() {
		width = min(width, cmp.Or(passes.IndexWidth(p.Name, p.Options), width))
	}
	return width
}
