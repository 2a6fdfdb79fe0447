// Package cli is the runner on a command line: its flags, the choice and order of tests, the
// console, the report files and the exit status.
package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/interrupt"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// A Program is a binary that runs tests from a command line.
type Program struct {
	Tools   programs.Tools
	Usage   string // what --help prints before the flags
	Version string // what --version prints
}

// Exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// A mode is one of the commands that share the runner's flags.
type mode int

// The modes.
const (
	ForPeople mode = iota
	LikeLit
	LintOnly
	Audit
)

// Main parses the call's flags, does what they ask, and returns the exit status.
func (p *Program) Main(ctx context.Context, call *tool.Call, m mode) int {
	usage, version := p.Usage, p.Version
	if m == LikeLit {
		v := report.LitVersion
		usage, version = "usage: lit [-h] [flags] TEST_PATH...\n", fmt.Sprintf("lit %d.%d.%d (%s)", v[0], v[1], v[2], p.Version)
	}
	o, err := parseCommandLine(call, m)
	if err == nil && o.inspection != nil {
		err = o.prepareInspection(call, version)
	}
	switch {
	case err != nil:
		printf(call.Stderr, "%s: error: %v\nRun '%[1]s --help' for usage.\n", call.Name, err)
		return exitUsage
	case o.help && o.inspection != nil:
		printf(call.Stdout, "%s", o.inspection.help())
		return 0
	case o.help:
		printf(call.Stdout, "%s%s", usage, defaultOptions().flags(call).ArgparseHelp())
		return 0
	case o.version:
		printf(call.Stdout, "%s\n", version)
		return 0
	case o.incremental:
		printf(call.Stdout, "WARNING: --incremental is deprecated. Failing tests now always run first.\n")
	}
	o.fitConsole(call)

	ctx, stop := interrupt.Context(ctx)
	defer stop()
	if o.watch {
		return keepWatching(ctx, p.Tools, call, o)
	}
	stdout, watched := &checkedWriter{Writer: call.Stdout}, *call
	watched.Stdout = stdout
	status := (&session{call: &watched, options: o}).run(ctx, p.Tools)
	if err := stdout.failure.Load(); err != nil {
		printf(call.Stderr, "%s: error: cannot print the results: %v\n", call.Name, *err)
		return cmp.Or(status, exitUsage)
	}
	return status
}
