package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/explain"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// explain tells a person why a test failed, unless the output of its format says it best.
func (r *runner) explain(ctx context.Context, result *Result) {
	if result.Test.Config.Format != config.ShTest {
		return
	}
	e := explanation{
		Result: result, View: &explain.View{Color: r.options.view.Color, Width: r.options.view.Width}, options: r.options,
	}
	for _, fault := range result.Faults {
		if fault.Severity == source.Error {
			e.Blame(fault)
		} else {
			e.Message(fault)
		}
	}
	switch run := result.Shell; {
	case run == nil:
	case run.Err != nil:
		e.Blame(e.messageAt(run.Err.Command.Pos, run.Err.Error()))
	case result.Code == report.XPass && result.KnownBug == nil:
		e.unexpectedPass()
	case run.Status != 0 && !run.Stopped && result.Test.Config.ExternalShell:
		e.failedCommand(ctx, r.inStages(ctx, result))
	case run.Status != 0 || run.Stopped:
		e.failedCommand(ctx, run)
	}
	if result.NotUpdated != "" {
		e.Note("not updated: " + result.NotUpdated)
	}
	result.Annotations = e.Annotations
	if result.Explanation = e.String(); r.options.inGoTest {
		return // the caller's tools are not in the mlirtest command
	}
	result.Explanation += "rerun: " + r.rerunCommand(result.Test) + "\n"
	if e.mend != "" && !r.options.updateChecks && !r.options.updateDiagnostics && result.KnownBug == nil {
		result.Explanation += "if the output is right, add " + e.mend + "\n"
	}
}

// inStages returns a run in which the stage that failed is known. An external shell does not tell,
// so it runs the test again in ours, and trusts that only if the same complaint comes of it.
func (r *runner) inStages(ctx context.Context, result *Result) *shell.Result {
	said := result.Shell.Stderr.String()
	if !strings.Contains(said, ": error: ") {
		return result.Shell
	}
	again := r.replay(ctx, result, nil)
	if _, pipeline := again.Shell.Failure(); pipeline != nil && again.Code == report.Fail {
		complaint, _, _ := strings.Cut(culprit(pipeline).Stderr.String(), "\n")
		if complaint != "" && strings.Contains(said, complaint) {
			return again.Shell
		}
	}
	return result.Shell
}

type explanation struct {
	*Result
	*explain.View
	options *options
	mend    string // the flag that would accept the output
}

func (e *explanation) unexpectedPass() {
	if len(e.Script.XFail) == 0 {
		e.Blame(e.messageAt(script.Pos{}, "the test passes, but --xfail names it"))
		return
	}
	e.Blame(e.messageAt(e.Script.XFail[0].Pos, "the test passes, so remove its XFAIL line"))
}

func (e *explanation) failedCommand(ctx context.Context, run *shell.Result) {
	var at script.Pos
	var stage *shell.Stage
	line, pipeline := run.Failure()
	if line != nil {
		at, stage = line.Pos, culprit(pipeline)
	}
	switch {
	case run.Stopped:
		e.Blame(e.messageAt(at, fmt.Sprintf("the test was still running after %v; --timeout sets the limit", e.Limit)))
	case stage == nil:
		e.Blame(e.messageAt(at, fmt.Sprintf("the RUN lines exited with status %d", run.Status)))
	default:
		e.failedStage(ctx, line, pipeline, stage)
		return
	}
	if stage == nil {
		e.quote(&shell.Stage{Stdout: run.Stdout, Stderr: run.Stderr})
	} else {
		e.quote(stage)
	}
}

func (e *explanation) failedStage(ctx context.Context, line *shell.LineResult, pipeline *shell.PipelineResult,
	stage *shell.Stage) {
	m := e.pointAt(line, pipeline, stage)
	e.Message(m)
	blamed := len(e.Annotations)
	if outcome := e.mismatches(stage); outcome != nil {
		e.Diagnostics(e.File, e.Test.SourcePath(), outcome)
		e.mend = "--update-diagnostics"
		// Other chunks may have failed their checks.
		if last := &pipeline.Stages[len(pipeline.Stages)-1]; last != stage && last.Status != 0 && e.failedChecks(ctx, last) {
			e.mend = "--update-diagnostics --update"
		}
	} else if !stage.NotFound && !e.failedChecks(ctx, stage) {
		e.quote(stage)
	}
	if len(e.Annotations) == blamed {
		e.Annotate(m, "")
	}
}

// pointAt returns an error that underlines a stage in its RUN line, as far as substitutions allow.
func (e *explanation) pointAt(line *shell.LineResult, pipeline *shell.PipelineResult, stage *shell.Stage) source.Message {
	m := e.messageAt(line.Pos, describeEnd(stage))
	index := 0
	for &pipeline.Stages[index] != stage {
		index++
	}
	if len(pipeline.Stages) > 1 {
		m.Text += fmt.Sprintf(" (stage %d of %d)", index+1, len(pipeline.Stages))
	}
	if m.File == nil {
		return m
	}
	end, _ := e.File.Offset(line.EndLine, len(e.File.Line(line.EndLine))+1)
	// Unless a substitution has added some, the operators are the same before and after.
	operators := func(text string) (offsets []int) {
		for i := range len(text) {
			if strings.IndexByte("|;&", text[i]) >= 0 {
				offsets = append(offsets, i)
			}
		}
		return offsets
	}
	written := string(e.File.Data[m.Offset:max(end, m.Offset)])
	bounds := slices.Concat([]int{-1}, operators(written), []int{len(written)})
	if len(bounds)-2 != len(operators(line.Text)) {
		return m
	}
	last := stage.Words[len(stage.Words)-1]
	start := bounds[len(operators(line.Text[:stage.Words[0].Offset]))] + 1
	stop := bounds[len(operators(line.Text[:min(last.Offset+len(last.Text), len(line.Text))]))+1]
	text := written[start:stop]
	m.Offset += start
	if before, after, continued := strings.Cut(text, "RUN:"); continued && strings.HasPrefix(strings.TrimSpace(before), `\`) {
		m.Offset, text = m.Offset+len(text)-len(after), after
	}
	m.Offset += len(text) - len(strings.TrimLeft(text, " \t"))
	m.Ranges = []source.Range{{Start: m.Offset, End: m.Offset + len(strings.TrimSpace(text))}}
	return m
}

// failedChecks explains the failure of a FileCheck stage by matching its input again, and reports
// whether that was possible.
func (e *explanation) failedChecks(ctx context.Context, stage *shell.Stage) bool {
	command := fileCheckCommand(stage)
	if command == nil {
		return false
	}
	file, isTest := e.File, e.isTest(stage, command.CheckFile)
	if !isTest {
		path := callOf(stage).Path(command.CheckFile)
		text, err := source.ReadFile(path)
		if err != nil {
			return false
		}
		file = &source.File{Name: e.options.view.Path(path), Data: text}
	}
	input, err := fileCheckInput(stage, command)
	if err != nil {
		return false
	}
	checks, err := filecheck.Parse(file.Name, file.Data, command.Options)
	if err != nil {
		if isTest && len(input) > 0 && strings.Contains(stage.Stderr.String(), "no check strings found") {
			e.mend = "--update"
		}
		return false
	}
	survey, err := checks.Survey(ctx, input, verifydiag.DefaultMarker)
	if err != nil || len(survey.Failures) == 0 {
		return false
	}
	if e.Checks(file, &source.File{Data: input}, survey.Failures); isTest {
		e.mend = "--update"
	}
	return true
}

// quote shows what a stage printed. Its errors say more than any output that came before them.
func (e *explanation) quote(stage *shell.Stage) {
	said := stage.Stderr.String()
	if !strings.Contains(said, "error: ") {
		said = stage.Stdout.String() + said
	}
	e.Quote(said, e.File, func(name string) bool { return e.isTest(stage, name) })
}

func stageName(stage *shell.Stage) string {
	if len(stage.Args) > 0 {
		return stage.Args[0]
	}
	return stage.Words[0].Text
}

func describeEnd(stage *shell.Stage) string {
	name := stageName(stage)
	switch {
	case stage.NotFound:
		return fmt.Sprintf("command not found: %s; put it on PATH, or name it with --tool %s=PATH", name, shell.ProgramName(name))
	case stage.Refused:
		return "cannot run " + name
	case stage.Signal() > 255:
		return fmt.Sprintf("%s was ended by %s", name, shell.SignalName(stage.Signal()))
	case stage.Signal() != 0:
		return fmt.Sprintf("%s was ended by signal %d", name, stage.Signal())
	case stage.Negated:
		return fmt.Sprintf("%s exited with status %d, which is not the failure that 'not' expects", name, stage.RawStatus)
	}
	return fmt.Sprintf("%s exited with status %d", name, stage.RawStatus)
}

// rerunCommand returns a command that runs just this test, in the same way.
func (r *runner) rerunCommand(t *config.Test) string {
	file := t.SourcePath()
	// With a site config, the suite is found from its build directory.
	if !t.Suite.Native && strings.Contains(shell.ProgramName(t.Suite.File), ".site.") {
		file = t.ExecPath()
	}
	words := append(append([]string{"mlirtest"}, r.options.rerunFlags()...), r.options.view.Path(file))
	for i, word := range words {
		words[i] = python.ShellQuote(word)
	}
	return strings.Join(words, " ")
}

// messageAt returns an error at a place in the test, or about the whole test if the place is zero.
func (r *Result) messageAt(at script.Pos, text string) source.Message {
	message := source.Message{Place: r.Test.SourcePath(), Text: text}
	if r.File != nil {
		message.Place = r.File.Name
		if offset, ok := r.File.Offset(at.Line, at.Col); ok {
			message.File, message.Offset = r.File, offset
		}
	}
	return message
}
