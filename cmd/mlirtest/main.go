// Mlirtest runs lit-style regression tests, and stands in for the tools that they call.
//
// Usage:
//
//	mlirtest [flags] PATH...   run tests
//	mlirtest TOOL ARGS...      act as lit, FileCheck, mlir-opt or another tool
//	mlirtest VERB ARGS...      lint, reduce, link and so on
//
// A link to the binary that bears a tool's name is that tool.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	compiler "github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/suggest"
	"github.com/mlirtest/mlirtest/internal/utility"
	"github.com/mlirtest/mlirtest/internal/worker"
)

func main() {
	if worker.IsWorker() {
		collectSeldom()
		server := host()
		limitHeapOfRunners(server.Compilers)
		server.ServeWorker()
	}
	call := harness.ProcessCall()
	tuneHeap(call)
	status := dispatch(context.Background(), call)
	worker.StopIdle()
	os.Exit(status)
}

// dispatch is the whole binary: it picks a command by the call's name or its first argument.
func dispatch(ctx context.Context, call *tool.Call) int {
	if run := find(tools(), call.Name); run != nil {
		return run(ctx, call)
	}
	if call.Name == "llvm-lit" || call.Name == "lit.py" { // the names that build systems look for
		return host().Lit(ctx, call)
	}
	if len(call.Args) == 0 {
		_, _ = fmt.Fprintf(call.Stderr, "%s\nRun 'mlirtest --help' for the flags.\n", usage())
		return 2
	}
	if run := find(commands(), call.Args[0]); run != nil {
		sub := *call
		sub.Name, sub.Args = call.Args[0], call.Args[1:]
		return run(ctx, &sub)
	}
	if meant, ok := misspelledCommand(call); ok {
		_, _ = fmt.Fprintf(call.Stderr, "mlirtest: error: '%s' is no command, file or folder; did you mean 'mlirtest %s'?\n",
			call.Args[0], meant)
		return 2
	}
	return host().Test(ctx, call)
}

func misspelledCommand(call *tool.Call) (meant string, ok bool) {
	if _, err := os.Stat(call.Path(call.Args[0])); err == nil || strings.ContainsAny(call.Args[0], `./\`) ||
		strings.IndexAny(call.Args[0], "-@") == 0 {
		return "", false
	}
	return suggest.Typed(call.Args[0], commandNames(), 2)
}

// commands are all that the first argument can name.
func commands() []tool.Command { return slices.Concat(tools(), verbs()) }

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.Name)
	}
	return names
}

// tools are the commands that a link can stand for.
func tools() []tool.Command {
	runLit := func(ctx context.Context, call *tool.Call) int {
		return host().Lit(ctx, call)
	}
	lit := tool.Command{Name: "lit", Summary: "run tests, and print what lit prints", Run: runLit}
	return slices.Concat([]tool.Command{lit}, utility.Commands(), compiler.Commands())
}

func lint(ctx context.Context, call *tool.Call) int { return host().Lint(ctx, withFullName(call)) }

func audit(ctx context.Context, call *tool.Call) int { return host().Audit(ctx, withFullName(call)) }

// withFullName names a verb as it is typed, for messages such as "Run 'mlirtest lint --help'".
func withFullName(call *tool.Call) *tool.Call {
	named := *call
	named.Name = "mlirtest " + call.Name
	return &named
}

func find(commands []tool.Command, name string) tool.Func {
	for _, c := range commands {
		if c.Name == name {
			return c.Run
		}
	}
	return nil
}

// host returns the test runner, with this binary's tools built in.
func host() *harness.Host {
	return &harness.Host{
		Compilers: compiler.All(), Main: dispatch, Compare: compiler.Compare, Workers: true,
		Usage: usage(), Version: "mlirtest " + version(),
	}
}

// version is the tag or the commit that the go command recorded in the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func usage() string {
	var text strings.Builder
	text.WriteString("Usage:\n" +
		"  mlirtest [flags] PATH...   run the tests in these files and folders\n" +
		"  mlirtest TOOL ARGS...      act as a tool; so does a link that bears its name\n" +
		"  mlirtest VERB ARGS...\n")
	list := func(title string, commands []tool.Command) {
		fmt.Fprintf(&text, "\n%s:\n", title)
		for _, c := range commands {
			fmt.Fprintf(&text, "  %-18s %s\n", c.Name, c.Summary)
		}
	}
	list("Verbs", verbs())
	list("Tools", tools())
	return text.String()
}
