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
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

func main() {
	os.Exit(dispatch(context.Background(), &tool.Call{
		Name:   strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Args:   os.Args[1:],
		Env:    os.Environ(),
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
	}))
}

// tools are the commands that a link can stand for.
func tools() []command {
	return slices.Concat(utilities(), compilers())
}

func find(commands []command, name string) tool.Func {
	for _, c := range commands {
		if c.name == name {
			return c.run
		}
	}
	return nil
}

// dispatch is the whole binary: it picks a command by the call's name or its first argument.
func dispatch(ctx context.Context, call *tool.Call) int {
	if run := find(tools(), call.Name); run != nil {
		return run(ctx, call)
	}
	if len(call.Args) == 0 {
		usage(call.Stderr)
		return 2
	}
	if run := find(slices.Concat(tools(), verbs()), call.Args[0]); run != nil {
		sub := *call
		sub.Name, sub.Args = call.Args[0], call.Args[1:]
		return run(ctx, &sub)
	}
	usage(call.Stderr)
	return 2
}

func usage(w io.Writer) {
	var text strings.Builder
	text.WriteString("Usage:\n" +
		"  mlirtest [flags] PATH...   run the tests in these files and folders\n" +
		"  mlirtest TOOL ARGS...      act as a tool; so does a link that bears its name\n" +
		"  mlirtest VERB ARGS...\n")
	list := func(title string, commands []command) {
		fmt.Fprintf(&text, "\n%s:\n", title)
		for _, c := range commands {
			fmt.Fprintf(&text, "  %-18s %s\n", c.name, c.summary)
		}
	}
	list("Tools", tools())
	list("Verbs", verbs())
	_, _ = io.WriteString(w, text.String())
}
