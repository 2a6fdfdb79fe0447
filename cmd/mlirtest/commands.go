package main

import (
	"context"

	"github.com/mlirtest/mlirtest/cmd/mlirtest/internal/triage"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// verbs are the subcommands that stand in for no other program.
func verbs() []tool.Command {
	return []tool.Command{
		{Name: "lint", Summary: "find directives that cannot fail, and run nothing", Run: lint},
		{Name: "audit", Summary: "find tests that would pass with a broken compiler", Run: audit},
		{Name: "add", Summary: "turn a bug report, a patch or a crash reproducer into a test", Run: withHost(triage.Add)},
		{Name: "blame", Summary: "name the pass that crashes, hangs or changes a result", Run: withHost(triage.Blame)},
		{Name: "reduce", Summary: "shrink a failing command and its input", Run: withHost(triage.Reduce)},
		{Name: "fuzz", Summary: "look for bugs in passes with random programs", Run: withHost(triage.Fuzz)},
		{Name: "lsp", Summary: "serve an editor, as a language server for test files", Run: languageServer},
		{Name: "link", Summary: "make a link named after each tool in a folder", Run: link},
		{Name: "completion", Summary: "print a completion script for bash, zsh or fish", Run: completion},
		{Name: "help", Summary: "show this help, or that of a verb or a tool", Run: help},
		{Name: "version", Summary: "show the version", Run: printVersion},
	}
}

func languageServer(ctx context.Context, call *tool.Call) int {
	return host().LanguageServer(ctx, call)
}

func withHost(verb func(context.Context, *harness.Host, *tool.Call) int) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return verb(ctx, host(), call) }
}
