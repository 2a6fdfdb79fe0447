package filecheck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/source"
)

const (
	exitFailed = 1
	exitMisuse = 2
)

// Main is the FileCheck command. It returns 0 if the input satisfies the directives, 1 if it does
// not, and 2 if the command line or the check file is wrong.
func Main(ctx context.Context, call *tool.Call) int {
	c, flags := newCommand()
	positional, status, ok := flags.ParseCall(call)
	if !ok {
		return status
	}
	c.finish(positional)
	if c.dump == dumpHelp {
		_, _ = call.Stdout.Write(legend(llvmflag.UsesColor(c.color, call, call.Stdout)))
		return 0
	}
	color := llvmflag.UsesColor(c.color, call, call.Stderr)
	r, err := c.check(ctx, call)
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		_, _ = call.Stderr.Write(syntax.report(color))
		return exitMisuse
	} else if err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return exitMisuse
	}
	if report := c.report(r, color); len(report) > 0 {
		_, _ = call.Stderr.Write(report)
	}
	if r.failed {
		return exitFailed
	}
	return 0
}

//nolint:staticcheck // LLVM's texts
func (c *Command) check(ctx context.Context, call *tool.Call) (*run, error) {
	const slowToParse = 1 << 20 // bytes of checks, from which a file of input is read meanwhile
	if c.CheckFile == "" {
		return nil, errors.New("<check-file> not specified")
	}
	if err := errors.Join(c.validateDefines()...); err != nil {
		return nil, err
	}
	if err := c.validatePrefixes(); err != nil {
		return nil, err
	}
	text, err := c.read(call, c.CheckFile)
	if err != nil {
		return nil, fmt.Errorf("Could not open check file '%s': %s", c.CheckFile, source.Strerror(err))
	}
	readInput := sync.OnceValues(func() ([]byte, error) { return c.read(call, c.InputFile) })
	if len(text) > slowToParse && c.InputFile != "-" {
		go readInput() //nolint:errcheck // the call below gets the same results
	}
	checks, err := parse(c.CheckFile, nil, text, c.Options)
	if err != nil {
		return nil, err
	}
	input, err := readInput()
	if err != nil {
		return nil, fmt.Errorf("Could not open input file '%s': %s", c.inputName(), source.Strerror(err))
	}
	if len(input) == 0 && !c.AllowEmpty {
		return nil, fmt.Errorf("FileCheck error: '%s' is empty.\nFileCheck command line:  %s",
			c.inputName(), strings.Join(append([]string{call.Name}, call.Args...), " "))
	}
	level := quiet
	if c.veryVerbose {
		level = veryVerbose
	} else if c.verbose {
		level = verbose
	}
	return checks.run(ctx, input, level), ctx.Err()
}

//nolint:staticcheck // LLVM's texts
func (c *Command) validateDefines() (errs []error) {
	for _, define := range c.Defines {
		if name, _, ok := strings.Cut(define, "="); !ok {
			errs = append(errs, fmt.Errorf("Missing equal sign in command-line definition '-D%s'", define))
		} else if name == "" {
			errs = append(errs, fmt.Errorf("Missing variable name in command-line definition '-D%s'", define))
		}
	}
	return errs
}

// read returns a file, or standard input for "-", in canonical form.
func (c *Command) read(call *tool.Call, name string) ([]byte, error) {
	text, err := source.ReadInput(call, name)
	return canonicalize(text, c.StrictWhitespace), err
}

func (c *Command) inputName() string {
	if c.InputFile == "-" {
		return "<stdin>"
	}
	return c.InputFile
}

// report returns what the command prints about a run.
func (c *Command) report(r *run, color bool) []byte {
	out := r.reporter(c.inputName(), color)
	for i := range r.events {
		// Successes belong in the dump, if there might be one.
		if e := &r.events[i]; e.outcome.failed() || c.dump == dumpNever {
			out.messages(e)
		}
	}
	if c.dump == dumpAlways || c.dump == dumpOnFailure && r.failed {
		out.out = fmt.Appendf(out.out, "\nInput file: %s\nCheck file: %s\n\n"+
			"-dump-input=help explains the following input dump.\n\n", c.inputName(), c.CheckFile)
		out.dump(c.filter, c.context)
	}
	return out.out
}
