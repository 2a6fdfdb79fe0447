package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// Failure sets the explanation and the annotations of a test whose commands did what run records.
// It returns the flags that would accept the output, if there are any.
func Failure(ctx context.Context, result *outcome.Result, run *shell.Result, display *report.View) (updateFlags string) {
	e := explanation{Result: result, View: &View{Color: display.Color, Width: display.Width}, display: display}
	for _, fault := range result.Faults {
		if fault.Severity == source.Error {
			e.Blame(fault)
		} else {
			e.Message(fault)
		}
	}
	switch {
	case run == nil:
	case run.Err != nil:
		e.Blame(e.MessageAt(run.Err.Command.Pos, run.Err.Error()))
	case result.Code == report.XPass && result.KnownBug == nil:
		e.unexpectedPass()
	case run.Status != 0 || run.Stopped:
		e.failedCommand(ctx, run)
	}
	if result.NotUpdated != "" {
		e.Note("not updated: " + result.NotUpdated)
	}
	result.Annotations, result.Explanation = e.Annotations, e.String()
	return e.updateFlags
}

type explanation struct {
	*outcome.Result
	*View
	display     *report.View
	updateFlags string // those that would accept the output
}

func (e *explanation) unexpectedPass() {
	if len(e.Script.XFail) == 0 {
		e.Blame(e.MessageAt(script.Pos{}, "the test passes, but --xfail names it"))
		return
	}
	e.Blame(e.MessageAt(e.Script.XFail[0].Pos, "the test passes, so remove its XFAIL line"))
}

func (e *explanation) failedCommand(ctx context.Context, run *shell.Result) {
	var at script.Pos
	var stage *shell.Stage
	line, pipeline := run.Failure()
	if line != nil {
		at, stage = line.Pos, outcome.Culprit(pipeline)
	}
	switch {
	case run.Stopped:
		e.Blame(e.MessageAt(at, fmt.Sprintf("the test was still running after %v; --timeout sets the limit", e.Limit)))
	case stage == nil:
		e.Blame(e.MessageAt(at, fmt.Sprintf("the RUN lines exited with status %d", run.Status)))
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
	if verified := e.Mismatches(stage); verified != nil {
		e.Diagnostics(e.File, e.Test.SourcePath(), verified)
		e.updateFlags = "--update-diagnostics"
		// Other chunks may have failed their checks.
		if last := &pipeline.Stages[len(pipeline.Stages)-1]; last != stage && last.Status != 0 && e.failedChecks(ctx, last) {
			e.updateFlags = "--update-diagnostics --update"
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
	m := e.MessageAt(line.Pos, outcome.DescribeEnd(stage))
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
	command := outcome.FileCheckCommand(stage)
	if command == nil {
		return false
	}
	file, isTest := e.File, e.IsTest(stage, command.CheckFile)
	if !isTest {
		path := outcome.CallOf(stage).Path(command.CheckFile)
		text, err := outcome.ReadAgain(path)
		if err != nil {
			return false
		}
		file = &source.File{Name: e.display.Path(path), Data: text}
	}
	input, err := outcome.FileCheckInput(stage, command)
	if err != nil {
		return false
	}
	checks, err := filecheck.Parse(file.Name, file.Data, command.Options)
	if err != nil {
		if isTest && len(input) > 0 && strings.Contains(stage.Stderr.String(), "no check strings found") {
			e.updateFlags = "--update"
		}
		return false
	}
	survey, err := checks.Survey(ctx, input, verifydiag.DefaultMarker)
	if err != nil || len(survey.Failures) == 0 {
		return false
	}
	e.Checks(file, &source.File{Data: input}, survey.Failures)
	if isTest {
		e.updateFlags = "--update"
	}
	return true
}

// quote shows what a stage printed. Its errors say more than any output that came before them.
func (e *explanation) quote(stage *shell.Stage) {
	said := stage.Stderr.String()
	if !strings.Contains(said, "error: ") {
		said = stage.Stdout.String() + said
	}
	e.Quote(said, e.File, func(name string) bool { return e.IsTest(stage, name) })
}
