// Package audit finds the tests that would pass with a broken compiler, by running them.
//
// A test runs once as it is, and once more without its passes. All else is matched in process: the
// checks are given the real output with one function, or one line, replaced. Commands are known by
// their arguments and streams alone, so it makes no difference whose compiler or FileCheck runs.
package audit

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A Report is what lint or audit has to say about one test.
type Report struct {
	Path     string       // of the test; absolute
	File     *source.File // its text, under the name that is shown
	Findings []lint.Finding
	Fixed    []lint.Finding // those that --fix has mended

	// NotAudited says why the rules that need a run were not applied.
	NotAudited string
	Failed     bool     // that is because the test does not pass
	Gaps       []string // the parts of an audited test that could not be looked at
	Strength   *Strength
}

// A Job is the audit of one test.
type Job struct {
	Test lint.Test
	// Run runs commands in the test's setting and in our own shell, so that each stage can be seen.
	Run func(ctx context.Context, commands []script.Command, adjust func(*shell.Options)) *outcome.Result
	// Tools is shared by the jobs of one run.
	Tools           *Tools
	MeasureStrength bool

	report     *Report
	checks     []*check
	findings   []lint.Finding
	valueLines map[string][]int // where the test's code has each name; nil until it is needed
}

// A check is one run of FileCheck on the test's own directives.
type check struct {
	place
	line       script.Command
	options    filecheck.Options
	parsed     *filecheck.Checks
	directives []filecheck.Directive // without comments
	rechecker  *filecheck.Rechecker
	matches    []filecheck.Match // in the order of the directives

	compiler *shell.Stage // the last that ran before it, or nil
	verifies bool         // a command of its pipeline verifies diagnostics
	after    *output      // what it was given
	before   *output      // what it is given without the passes, or nil

	verdicts           map[int]verdict // on before, by the lines of the directives
	removedSymbols     []edit.Function // of before
	noticedDefinitions []string        // the aliases whose checks do not match there
}

// A place names the same FileCheck command in both runs of a test.
type place struct{ line, nth int }

// Do runs the test, and adds to a report what that shows.
func (j *Job) Do(ctx context.Context, report *Report) {
	j.report = report
	result := j.observe(ctx)
	if !result.Passed() {
		report.NotAudited, report.Failed = "it does not pass", true
		if j.Test.Config.ExternalShell {
			report.NotAudited, report.Failed = "it does not pass without bash, whose pipelines cannot be seen", false
		}
		return
	}
	j.checks = slices.DeleteFunc(j.checks, func(c *check) bool { return !j.match(ctx, c) })
	j.runWithoutPasses(ctx, result.Shell)
	for _, c := range j.checks {
		j.findUnmatchableNots(ctx, c)
	}
	j.findUncheckedChanges(ctx)
	if j.MeasureStrength {
		report.Strength = j.measureStrength(ctx)
	}
	findings := slices.Concat(report.Findings, j.findings, lint.Dynamic(j.Test, result.Shell, false))
	report.Findings = checklint.Unwaived(report.File, findings)
}

func (j *Job) noteGap(line int, cause any) {
	j.report.Gaps = append(j.report.Gaps, fmt.Sprintf("the checks of RUN line %d were not audited: %v", line, cause))
}

// eachCheck returns a hook for the shell that calls visit for each stage of FileCheck, as soon as its
// pipeline ends. Later commands may overwrite the files that it read.
func eachCheck(visit func(script.Command, place, []shell.Stage, *filecheck.Command)) func(script.Command, *shell.PipelineResult) {
	seen := map[int]int{}
	return func(line script.Command, pipeline *shell.PipelineResult) {
		for i := range pipeline.Stages {
			if command := outcome.FileCheckCommand(&pipeline.Stages[i]); command != nil {
				seen[line.Line]++
				visit(line, place{line.Line, seen[line.Line]}, pipeline.Stages[:i+1], command)
			}
		}
	}
}

// observe runs the test as it is, and collects its checks.
func (j *Job) observe(ctx context.Context) *outcome.Result {
	test := &outcome.Result{}
	test.Test = j.Test.Test
	var compiler *shell.Stage
	visit := eachCheck(func(line script.Command, at place, stages []shell.Stage, command *filecheck.Command) {
		stage := &stages[len(stages)-1]
		if stage.Status != 0 {
			return
		}
		input, err := outcome.FileCheckInput(stage, command)
		switch {
		case !test.IsTest(stage, command.CheckFile):
			j.noteGap(line.Line, "they are in another file")
		case err != nil:
			j.noteGap(line.Line, err)
		case bytes.Equal(input, j.Test.Text):
			j.reportOwnFile(line)
		case len(input) == 0:
			j.explainEmptyInput(line, stages)
		default:
			c := &check{place: at, line: line, options: command.Options, after: newOutput(input), compiler: compiler}
			if len(stages) > 1 {
				c.compiler = lastCompiler(stages)
			}
			c.verifies = slices.ContainsFunc(stages, func(s shell.Stage) bool { return invocation.Command(s.Args).VerifiesDiagnostics() })
			j.checks = append(j.checks, c)
		}
	})
	return j.Run(ctx, j.Test.Commands, func(options *shell.Options) {
		options.Excuse = func(line script.Command, pipeline *shell.PipelineResult) bool {
			visit(line, pipeline)
			if last := lastCompiler(pipeline.Stages); last != nil {
				compiler = last
			}
			return false
		}
	})
}

// isCompiler reports whether a stage runs a tool that is known to read and print IR.
func isCompiler(stage *shell.Stage) bool {
	tool := invocation.Command(stage.Args).Tool()
	return tool.IsOpt() || tool.IsTranslate() || tool == "opt"
}

func lastCompiler(stages []shell.Stage) *shell.Stage {
	for i := range slices.Backward(stages) {
		if isCompiler(&stages[i]) {
			return &stages[i]
		}
	}
	return nil
}

// reportOwnFile reports a check of the test's own text, unless lint has seen a pattern match itself.
func (j *Job) reportOwnFile(line script.Command) {
	if !slices.ContainsFunc(j.report.Findings, func(f lint.Finding) bool { return f.Rule == lint.SelfMatch }) {
		j.findings = append(j.findings, lint.Finding{
			Rule: lint.SelfMatch, Span: checklint.Span{Line: line.Line, Col: line.Col},
			Message: "FileCheck is given the text of this very file, so no compiler can make it fail",
			Fix:     "give FileCheck the output of a tool",
		})
	}
}

// explainEmptyInput reports a check of nothing, unless the silence is what it is about.
func (j *Job) explainEmptyInput(line script.Command, stages []shell.Stage) {
	if len(stages) < 2 {
		return
	}
	previous := &stages[len(stages)-2]
	if !lint.PipesErrors(previous.Command) && previous.Stderr.Len()+previous.Discarded.Len() > 0 {
		cause := shell.ProgramName(outcome.StageName(previous)) + " printed only to its standard error"
		j.findings = append(j.findings, lint.NothingToRead(j.Test, line, cause))
	}
}

// match finds where a check's directives match, and reports whether they do.
func (j *Job) match(ctx context.Context, c *check) bool {
	var err error
	if c.parsed, err = filecheck.Parse(j.report.File.Name, j.Test.Text, c.options); err == nil {
		c.rechecker = c.parsed.NewRechecker(ctx, c.after.text)
	}
	if c.rechecker == nil {
		j.noteGap(c.line.Line, "they do not pass with the built-in FileCheck")
		return false
	}
	survey, err := c.parsed.Survey(ctx, c.after.text, "")
	if err != nil {
		return false // the context has ended
	}
	c.matches = survey.Matches
	c.directives = slices.DeleteFunc(filecheck.Directives(j.Test.Text, c.options), func(d filecheck.Directive) bool {
		return d.Kind == filecheck.Comment
	})
	return true
}

// patternSpan returns the place of a directive's pattern.
func patternSpan(d filecheck.Directive) checklint.Span {
	return checklint.Span{Line: d.PatternPos.Line, Col: d.PatternPos.Column, Width: len(d.Pattern)}
}
