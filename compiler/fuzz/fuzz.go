// Package fuzz finds miscompiles in a dialect of your own.
//
// The command mlirtest fuzz can run any *-opt tool, but knows the meaning of our operations alone.
// [Tool] is linked with yours. It makes programs from their declarations, and runs each before and
// after your passes.
package fuzz

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// effort is the percentage of the usual inputs that each program gets. More programs find more.
const effort = 20

// Tool returns a command that tests the compiler's passes on programs made of these dialects:
//
//	NAME [--seed N] [--count N] -- PASSES...
//
// It stops at the first program whose behaviour changes, that comes out invalid or that makes a pass
// panic. It reduces that program, prints it and exits with 1. It exits with 2 if it could compare
// none. The compiler must also have the func and arith dialects.
func Tool(compiler driver.Compiler, dialects ...*ir.Dialect) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		seed, count := 0, 200
		flags := &llvmflag.Set{Overview: "Look for miscompiles with random programs", Usage: "-- <passes>", MinArgs: 1, MaxArgs: -1}
		flags.Uint(&seed, "seed", "The first program's seed (default 0)")
		flags.Uint(&count, "count", "How many programs to try (default 200)")
		passes, status, ok := flags.ParseCall(call)
		if !ok && status != 0 {
			return int(compare.Unknown) // 1 would say that a bug was found
		}
		if !ok {
			return 0
		}
		c := &campaign{compiler: compiler, call: call, passes: passes}
		return c.search(ctx, seed, count, dialects)
	}
}

type campaign struct {
	compiler driver.Compiler
	call     *tool.Call
	passes   []string
}

// An outcome is what came of one program.
type outcome int

const (
	passed outcome = iota
	refused
	notCompared
	wrongValue // this and those below are bugs
	invalidOutput
	panicked
)

func (c *campaign) search(ctx context.Context, firstSeed, count int, dialects []*ir.Dialect) int {
	var counts [wrongValue]int
	firstReason := "no program was tried"
	for i := 0; i < count && ctx.Err() == nil; i++ {
		program := generate.FromDeclarations(uint64(firstSeed+i), dialects...)
		found, reason := c.try(ctx, program)
		if found >= wrongValue {
			program, reason = c.reduce(ctx, program, found, reason)
			comment := strings.ReplaceAll(strings.TrimSpace(reason), "\n", "\n// ")
			_, _ = fmt.Fprintf(c.call.Stdout, "// seed %d, %s: %s\n%s", firstSeed+i, strings.Join(c.passes, " "), comment, program)
			return int(compare.Different)
		}
		if i == 0 {
			firstReason = reason
		}
		counts[found]++
	}
	_, _ = fmt.Fprintf(c.call.Stdout, "%d passed, %d refused by the passes, %d could not be compared\n",
		counts[passed], counts[refused], counts[notCompared])
	if ctx.Err() != nil {
		return int(compare.Unknown)
	}
	if counts[passed] == 0 {
		_, _ = fmt.Fprintf(c.call.Stderr, "%s: error: no program was compared: %s\n", c.call.Name, strings.TrimSpace(firstReason))
		return int(compare.Unknown)
	}
	return 0
}

func (c *campaign) load(text string) (*ir.Op, error) {
	file, err := c.compiler.Load(&driver.Input{Name: "<program>", Text: []byte(text)}, false)
	if err != nil {
		return nil, err
	}
	return file.Op, nil
}

// try runs the passes on a program, and says what happened.
func (c *campaign) try(ctx context.Context, program string) (found outcome, reason string) {
	before, err := c.load(program)
	if err != nil {
		return notCompared, err.Error()
	}
	defer func() {
		if cause := recover(); cause != nil {
			found, reason = panicked, fmt.Sprint("panic: ", cause)
		}
	}()
	// Without the verifier, only a pass that refuses the program fails.
	var stdout, stderr bytes.Buffer
	call := *c.call
	call.Args = slices.Concat(c.passes, []string{"--verify-each=false", "--mlir-disable-threading"})
	call.Stdin, call.Stdout, call.Stderr = strings.NewReader(program), &stdout, &stderr
	if c.compiler.Opt(ctx, &call) != 0 {
		return refused, stderr.String()
	}
	after, err := c.load(stdout.String())
	if err != nil {
		return invalidOutput, "the output is not valid: " + ir.Diagnostics(err, ir.Loc{})[0].Message
	}
	report, err := compare.New(before, compare.Options{Effort: effort}).Compare(ctx, after)
	switch {
	case err != nil:
		return notCompared, err.Error()
	case report.Outcome() == compare.Same:
		return passed, ""
	case report.Outcome() == compare.Different:
		return wrongValue, report.FirstDifferent().String()
	}
	return notCompared, report.Functions[0].String()
}
