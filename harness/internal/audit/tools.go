package audit

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Tools remembers what the compilers have said about themselves. The zero value is ready to use,
// from many goroutines.
type Tools struct {
	passes     sync.Map // a tool to the []string of its passes
	operations sync.Map // a tool and an operation's name to its knowledge
	names      sync.Map // a program and a dialect to the []string of the names that it holds
}

// once returns the value that compute gave for a key, and calls it only the first time.
func once[T any](answers *sync.Map, key []string, compute func() T) T {
	answer, _ := answers.LoadOrStore(strings.Join(key, "\x00"), sync.OnceValue(compute))
	return answer.(func() T)()
}

// ask runs a stage's program with other arguments and some input, and returns all that it prints.
func (j *Job) ask(ctx context.Context, stage *shell.Stage, input string, args ...string) string {
	words := append([]string{stage.Args[0]}, args...)
	for i, word := range words {
		words[i] = python.ShellQuote(word)
	}
	line := "echo " + python.ShellQuote(input) + " | " + strings.Join(words, " ") + " 2>&1"
	result := j.Run(ctx, []script.Command{{Text: line}}, func(options *shell.Options) {
		options.Dir, options.Env = stage.Dir, stage.Env
	})
	if result.Shell == nil || len(result.Shell.Lines) == 0 || len(result.Shell.Lines[0].Pipelines) == 0 {
		return ""
	}
	stages := result.Shell.Lines[0].Pipelines[0].Stages
	return stages[len(stages)-1].Stdout.String()
}

// pluginFlags returns the flags of a stage that give its tool more dialects or passes.
func pluginFlags(stage *shell.Stage) (flags []string) {
	for _, a := range invocation.Command(stage.Args).Arguments(nil) {
		if a.Name == "load-dialect-plugin" || a.Name == "load-pass-plugin" || a.Name == "irdl-file" {
			flags = append(flags, a.Words...)
		}
	}
	return flags
}

// isPass reports whether a flag is among a tool's passes, or the tool does not list them.
func (j *Job) isPass(ctx context.Context, stage *shell.Stage, flag string) bool {
	passes := once(&j.Tools.passes, []string{stage.Path, stage.Args[0]}, func() []string {
		return invocation.PassesInHelp(j.ask(ctx, stage, "", "--help"))
	})
	return passes == nil || slices.Contains(passes, flag)
}

// knowledge is what a tool says of an operation's name.
type knowledge int

const (
	mayBeKnown knowledge = iota
	unknownOperation
	unknownDialect
)

// knowledgeOf gives a tool the name alone, and reads its complaint.
func (j *Job) knowledgeOf(ctx context.Context, stage *shell.Stage, name string) knowledge {
	flags := pluginFlags(stage)
	return once(&j.Tools.operations, append([]string{stage.Path, stage.Args[0], name}, flags...), func() knowledge {
		switch said := j.ask(ctx, stage, name, flags...); {
		case strings.Contains(said, "custom op '"+name+"' is unknown"):
			return unknownOperation
		case strings.Contains(said, "not found for custom op '"+name+"'"):
			return unknownDialect
		}
		return mayBeKnown
	})
}
