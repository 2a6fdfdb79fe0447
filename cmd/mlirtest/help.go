package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

const (
	helpUsage    = "Usage: mlirtest help [VERB|TOOL]\n"
	versionUsage = "Usage: mlirtest version\n"
	notUsage     = "Usage: not [--crash] PROGRAM ARGS...\n\nSucceeds if the program fails, or with --crash if it crashes.\n"
	countUsage   = "Usage: count N\n\nSucceeds if the standard input has N lines.\n"
)

// help is the verb that prints the help of the runner, or of another command.
func help(ctx context.Context, call *tool.Call) int {
	switch {
	case wantsHelp(call):
		return answer(call, helpUsage)
	case len(call.Args) == 0:
		return host().Test(ctx, askingForHelp(call, "mlirtest"))
	case len(call.Args) > 1:
		_, _ = fmt.Fprint(call.Stderr, helpUsage)
		return 2
	}
	name := call.Args[0]
	switch name { // as in LLVM, these two have no --help
	case "not":
		return answer(call, notUsage)
	case "count":
		return answer(call, countUsage)
	}
	if run := find(commands(), name); run != nil {
		return run(ctx, askingForHelp(call, name))
	}
	advice := "'mlirtest help' lists them"
	if meant, ok := suggest.Typed(name, commandNames(), 2); ok {
		advice = fmt.Sprintf("did you mean 'mlirtest help %s'?", meant)
	}
	_, _ = fmt.Fprintf(call.Stderr, "mlirtest help: error: '%s' is no verb or tool; %s\n", name, advice)
	return 2
}

// askingForHelp returns the call NAME --help.
func askingForHelp(call *tool.Call, name string) *tool.Call {
	asking := *call
	asking.Name, asking.Args, asking.Stdin = name, []string{"--help"}, strings.NewReader("")
	return &asking
}

func wantsHelp(call *tool.Call) bool {
	return len(call.Args) == 1 && (call.Args[0] == "--help" || call.Args[0] == "-h")
}

func printVersion(_ context.Context, call *tool.Call) int {
	switch {
	case wantsHelp(call):
		return answer(call, versionUsage)
	case len(call.Args) > 0:
		_, _ = fmt.Fprint(call.Stderr, versionUsage)
		return 2
	}
	return answer(call, host().Version+"\n")
}

// answer prints all that a verb has to say, and returns the exit status.
func answer(call *tool.Call, text string) int {
	if _, err := fmt.Fprint(call.Stdout, text); err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "mlirtest %s: error: %v\n", call.Name, err)
		return 2
	}
	return 0
}
