package harness

import (
	"context"
	"errors"

	"github.com/mlirtest/mlirtest/harness/internal/cli"
	"github.com/mlirtest/mlirtest/harness/internal/lsp"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// Host is a program that runs tests, with the tools that are built into it. FileCheck, not,
// count and split-file are always among them. The zero Host is ready to use.
type Host struct {
	// Tools are what their bare names mean in every suite, unless --tool says otherwise.
	Tools map[string]tool.Func
	// Compilers stand in for programs that a suite may mean to test. One runs only where its
	// name is pinned, or in a native suite whose PATH has no such program.
	Compilers map[string]tool.Func
	// Main, if set, does what this binary does when it is started under the call's name.
	// It is called for any command that turns out to be this binary, or a link to it.
	Main tool.Func
	// Compare, if set, makes --verify-execution work. It is the Compare method of a driver.Compiler,
	// which runs the suite's programs before and after their passes.
	Compare tool.Func
	// Workers runs the tools in copies of this program, so that one that exceeds its time or runs
	// out of memory is killed, and fails only its own test. The program must call [Host.ServeWorker].
	Workers bool

	Usage   string // what --help prints before the flags
	Version string // what --version prints
}

func (h *Host) tools() programs.Tools {
	return programs.Tools{Own: h.Tools, Compilers: h.Compilers, Main: h.Main, Compare: h.Compare, Workers: h.Workers}
}

// ServeWorker must come first in the main or TestMain function of a program that uses workers.
// In a worker process it runs the host's tools on request, and then exits. Elsewhere it returns.
func (h *Host) ServeWorker() { h.tools().ServeWorker() }

func (h *Host) program() *cli.Program {
	return &cli.Program{Tools: h.tools(), Usage: h.Usage, Version: h.Version}
}

// Test is the command that runs tests, with output made for people.
func (h *Host) Test(ctx context.Context, call *tool.Call) int {
	return h.program().Main(ctx, call, cli.ForPeople)
}

// Lit is the same command with lit's output, for the scripts that parse it.
func (h *Host) Lit(ctx context.Context, call *tool.Call) int {
	return h.program().Main(ctx, call, cli.LikeLit)
}

// Lint is the command that reports the directives that cannot fail, and runs nothing.
func (h *Host) Lint(ctx context.Context, call *tool.Call) int {
	return h.program().Main(ctx, call, cli.LintOnly)
}

// Audit is the command that runs tests to find those that would pass with a broken compiler.
func (h *Host) Audit(ctx context.Context, call *tool.Call) int {
	return h.program().Main(ctx, call, cli.Audit)
}

// LanguageServer is the command that serves an editor, over the Language Server Protocol.
func (h *Host) LanguageServer(ctx context.Context, call *tool.Call) int {
	return lsp.Main(ctx, h.tools(), call)
}

// RunFile runs the test in one file, under its suite's configuration and any of the command
// line's flags that concern a single test, such as --timeout, --tool and -D. It prints nothing,
// and keeps no record. The error is for a file that is no test, not for a test that fails.
func (h *Host) RunFile(ctx context.Context, file string, flags ...string) (result *Result, err error) {
	r, err := cli.OpenFile(ctx, h.tools(), file, flags)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	return r.RunTest(ctx, r.Selected[0]), ctx.Err()
}
