package main

import (
	"context"

	compiler "github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/harness/utility"
	"github.com/mlirtest/mlirtest/internal/triage"
)

// A command is a tool or a verb.
type command struct {
	name    string
	summary string
	run     tool.Func
}

// utilities are the tools that judge a test. In RUN lines their bare names always mean ours.
func utilities() []command {
	return []command{
		{"FileCheck", "check text against the directives in a file", filecheck.Main},
		{"not", "succeed if a program fails", utility.Not},
		{"count", "check the number of lines on standard input", utility.Count},
		{"split-file", "write each part of a file to a file of its own", utility.SplitFile},
	}
}

// compilers are the tools that a test may be about, so one on PATH comes before ours.
func compilers() (commands []command) {
	for _, c := range compiler.Commands() {
		commands = append(commands, command{c.Name, c.Summary, c.Run})
	}
	return commands
}

// verbs are the subcommands that stand in for no other program.
func verbs() []command {
	return []command{
		{"lint", "find directives that cannot fail, and run nothing", lint},
		{"add", "turn a bug report, a patch or a crash reproducer into a test", withHost(triage.Add)},
		{"blame", "name the pass that crashes, hangs or changes a result", withHost(triage.Blame)},
		{"reduce", "shrink a failing command and its input", withHost(triage.Reduce)},
		{"fuzz", "look for bugs in passes with random programs", withHost(triage.Fuzz)},
		{"link", "make a link named after each tool in a folder", link},
		{"completion", "print a completion script for bash, zsh or fish", completion},
	}
}

func withHost(verb func(context.Context, *harness.Host, *tool.Call) int) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return verb(ctx, host(), call) }
}
