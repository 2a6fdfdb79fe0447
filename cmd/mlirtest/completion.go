package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/shell"
)

const completionUsage = `Usage: mlirtest completion bash|zsh|fish

Prints a script that completes verbs, tools, flags and passes. Load it from your shell's start-up file:

  eval "$(mlirtest completion bash)"
  eval "$(mlirtest completion zsh)"
  mlirtest completion fish | source
`

// Each script asks "mlirtest completion words WORD..." what the last word could become, and leaves
// the names of files to the shell.
const (
	bashCompletion = `_mlirtest() {
  COMPREPLY=($("${1/#\~/$HOME}" completion words "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -o plusdirs -F _mlirtest mlirtest
`
	zshCompletion = `_mlirtest() {
  compadd -- ${(f)"$(${~words[1]} completion words "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}
  [[ $PREFIX == -* ]] || _files
}
compdef _mlirtest mlirtest
`
	fishCompletion = `function __mlirtest_words
  set -l words (commandline -opc)
  set -l last (commandline -ct)
  mlirtest completion words $words[2..] "$last" 2>/dev/null
end
complete -c mlirtest -a '(__mlirtest_words)'
`
)

func completion(ctx context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		return answer(call, completionUsage)
	}
	if len(call.Args) > 1 && call.Args[0] == "words" {
		last := len(call.Args) - 1
		var text strings.Builder
		for _, word := range nextWords(ctx, call, call.Args[1:last], call.Args[last]) {
			if strings.HasPrefix(word, call.Args[last]) {
				text.WriteString(word + "\n")
			}
		}
		return answer(call, text.String())
	}
	scripts := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}
	script := scripts[strings.Join(call.Args, " ")]
	if script == "" {
		_, _ = fmt.Fprint(call.Stderr, completionUsage)
		return 2
	}
	return answer(call, script)
}

// nextWords returns what may follow some arguments, given how the next one starts.
// Flags are read from each command's own help, so a new command needs nothing here.
func nextWords(ctx context.Context, call *tool.Call, before []string, start string) []string {
	if !strings.HasPrefix(start, "-") {
		switch strings.Join(before, " ") {
		case "", "help":
			return commandNames()
		case "completion":
			return []string{"bash", "fish", "zsh"}
		}
		return nil
	}
	if len(before) == 0 || find(commands(), before[0]) == nil {
		return flagsOf(ctx, call, host().Test)
	}
	name := before[0]
	flags := flagsOf(ctx, call, find(commands(), name))
	// A verb such as blame takes a compiler's command line after its own flags.
	if find(verbs(), name) != nil {
		for _, word := range before[1:] {
			if !strings.HasPrefix(word, "-") && invocation.ToolAt(word).IsOpt() {
				flags = append(flags, flagsOf(ctx, call, optTool(call, word))...)
			}
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// optTool returns the program of that name on PATH, or else our own mlir-opt.
func optTool(call *tool.Call, name string) tool.Func {
	path := shell.LookPath(name, call.Path("."), call.Getenv("PATH"))
	if path == "" {
		return find(tools(), "mlir-opt")
	}
	return func(ctx context.Context, call *tool.Call) int {
		status, _ := shell.Exec(ctx, path, *call) // one that cannot start has no flags to offer
		return status
	}
}

// flagsOf returns the long flags that a command's help mentions, in order.
func flagsOf(ctx context.Context, call *tool.Call, command tool.Func) (flags []string) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var text strings.Builder
	asking := askingForHelp(call, "mlirtest")
	asking.Stdout, asking.Stderr = &text, io.Discard
	command(ctx, asking)

	const optionIndent = "        -" // of a pass's options in LLVM's help, which are no flags
	flag := regexp.MustCompile(`--[a-zA-Z][\w-]*`)
	for line := range strings.Lines(text.String()) {
		if !strings.HasPrefix(line, optionIndent) {
			flags = append(flags, flag.FindAllString(line, -1)...)
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}
