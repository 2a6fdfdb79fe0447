package audit

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// runWithoutPasses runs the test again with no pass on any command line, and gives each check of
// IR what reaches it then.
func (j *Job) runWithoutPasses(ctx context.Context, first *shell.Result) {
	wanted := map[place]*check{}
	for _, c := range j.checks {
		if c.after.isIR() && c.compiler != nil {
			wanted[c.place] = c
		}
	}
	if len(wanted) == 0 {
		return
	}
	var commands []script.Command
	hasPasses := false
	for _, line := range first.Lines {
		command, removed := j.withoutPasses(ctx, line)
		isWanted := slices.ContainsFunc(j.checks, func(c *check) bool { return wanted[c.place] == c && c.line.Line == line.Line })
		// Any other line would print the same again, or print what is not needed.
		if isWanted && removed || !j.isSelfContained(line) {
			commands = append(commands, command)
			hasPasses = hasPasses || removed
		}
	}
	if !hasPasses {
		return
	}
	visit := eachCheck(func(_ script.Command, at place, stages []shell.Stage, command *filecheck.Command) {
		crashed := slices.ContainsFunc(stages, func(s shell.Stage) bool { return outcome.Crashed(s.RawStatus) })
		// A tool that refuses some chunks of a file still prints the others.
		if input, err := outcome.FileCheckInput(&stages[len(stages)-1], command); wanted[at] != nil && err == nil && !crashed {
			wanted[at].before = newOutput(input)
		}
	})
	result := j.Run(ctx, commands, func(options *shell.Options) {
		options.Resolve = withIdleFileCheck(options.Resolve)
		options.Excuse = func(line script.Command, pipeline *shell.PipelineResult) bool {
			visit(line, pipeline)
			return true
		}
	})
	if !result.Passed() {
		j.report.Gaps = append(j.report.Gaps, "it does not run to its end without the passes")
	}
}

// isSelfContained reports whether a line is one pipeline into FileCheck that names no temporary file.
func (j *Job) isSelfContained(line shell.LineResult) bool {
	if len(line.Pipelines) != 1 || strings.Contains(line.Text, ".tmp") {
		return false
	}
	stages := line.Pipelines[0].Stages
	return len(stages) > 1 && outcome.FileCheckCommand(&stages[len(stages)-1]) != nil
}

// withoutPasses returns a line with its passes blanked out, and reports whether it had any. The
// verification of diagnostics goes too, since those of the passes will be missing.
func (j *Job) withoutPasses(ctx context.Context, line shell.LineResult) (command script.Command, removed bool) {
	text := []byte(line.Text)
	for _, pipeline := range line.Pipelines {
		for i := range pipeline.Stages {
			stage := &pipeline.Stages[i]
			words := invocation.Command(stage.Args)
			prefixWords := len(stage.Words) - len(words) // such as env and not
			isAsWritten := prefixWords >= 0 && slices.EqualFunc(stage.Words[prefixWords:], words,
				func(w shell.Word, arg string) bool { return w.Text == arg })
			if !isCompiler(stage) || words.Tool().IsTranslate() || !isAsWritten {
				continue
			}
			for _, a := range words.Arguments(func(flag string) bool { return j.isPass(ctx, stage, flag) }) {
				if !a.RunsPasses() && a.Name != "run-reproducer" && !invocation.Command(a.Words).VerifiesDiagnostics() {
					continue
				}
				removed = removed || a.RunsPasses()
				for _, word := range stage.Words[prefixWords+a.Index:][:len(a.Words)] {
					copy(text[word.Offset:], strings.Repeat(" ", len(word.Spelling(line.Text))))
				}
			}
		}
	}
	command = line.Command
	command.Text = string(text)
	return command, removed
}

// withIdleFileCheck returns a resolver whose FileCheck only reads its input, which the shell keeps.
func withIdleFileCheck(resolve shell.Resolver) shell.Resolver {
	return func(name, dir, path string) shell.Program {
		if !invocation.ToolAt(name).IsFileCheck() {
			return resolve(name, dir, path)
		}
		return shell.Program{Func: func(_ context.Context, call *tool.Call) int {
			if call.Stdin != nil {
				_, _ = io.Copy(io.Discard, call.Stdin) // what has arrived is all that there is to check
			}
			return 0
		}}
	}
}
