package harness

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/harness/config"
	"github.com/mlirtest/mlirtest/harness/report"
	"github.com/mlirtest/mlirtest/harness/script"
	"github.com/mlirtest/mlirtest/harness/shell"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// explain tells a person why a test failed. It returns "" where the test's output says it best.
func (r *runner) explain(result *Result) string {
	if result.Test.Config.Format != config.ShTest {
		return ""
	}
	e := explanation{Result: result, color: r.options.view.Color}
	for _, fault := range result.Faults {
		e.text = fault.Append(e.text, e.color)
	}
	switch run := result.Shell; {
	case run == nil:
	case run.Err != nil:
		e.errorAt(run.Err.Command.Pos, run.Err.Error())
	case result.Code == report.XPass && result.KnownBug == nil:
		e.unexpectedPass()
	case run.Status != 0 || run.Stopped:
		e.failedCommand()
	}
	return string(e.text) + "rerun: " + r.rerunCommand(result.Test) + "\n"
}

type explanation struct {
	*Result
	color bool
	text  []byte
}

func (e *explanation) errorAt(at script.Pos, text string) {
	e.text = e.messageAt(at, text).Append(e.text, e.color)
}

func (e *explanation) unexpectedPass() {
	if len(e.Script.XFail) == 0 {
		e.errorAt(script.Pos{}, "the test passes, but --xfail names it")
		return
	}
	e.errorAt(e.Script.XFail[0].Pos, "the test passes, so remove its XFAIL line")
}

func (e *explanation) failedCommand() {
	var at script.Pos
	var stage *shell.Stage
	if line, pipeline := e.Shell.Failure(); line != nil {
		at, stage = line.Pos, culprit(pipeline)
	}
	switch {
	case e.Shell.Stopped:
		e.errorAt(at, fmt.Sprintf("the test was still running after %v; --timeout sets the limit", e.Limit))
	case stage == nil:
		e.errorAt(at, fmt.Sprintf("the RUN lines exited with status %d", e.Shell.Status))
	default:
		e.errorAt(at, describeEnd(stage))
	}
	if stage == nil {
		e.quote(e.Shell.Stdout.String() + e.Shell.Stderr.String())
	} else if !stage.NotFound {
		e.quote(stage.Stdout.String() + stage.Stderr.String())
	}
}

func describeEnd(stage *shell.Stage) string {
	name := stage.Words[0].Text
	if len(stage.Args) > 0 {
		name = stage.Args[0]
	}
	switch {
	case stage.NotFound:
		return fmt.Sprintf("command not found: %s; put it on PATH, or name it with --tool %s=PATH", name, toolName(name))
	case stage.Refused:
		return "cannot run " + name
	case stage.Signal() != 0:
		return fmt.Sprintf("%s was ended by signal %d", name, stage.Signal())
	case stage.Negated:
		return fmt.Sprintf("%s exited with status %d, which is not the failure that 'not' expects", name, stage.RawStatus)
	}
	return fmt.Sprintf("%s exited with status %d", name, stage.RawStatus)
}

// quote shows a command's output, or its two ends if it would not fit on a screen.
func (e *explanation) quote(output string) {
	const head, tail, width = 24, 8, 400
	if output = strings.TrimRight(output, "\n"); output == "" {
		return
	}
	lines := strings.Split(output, "\n")
	if omitted := len(lines) - head - tail; omitted > 1 {
		lines = append(append(lines[:head:head], fmt.Sprintf("... %d more lines; -v shows them", omitted)), lines[len(lines)-tail:]...)
	}
	for _, line := range lines {
		if len(line) > width {
			line = strings.ToValidUTF8(line[:width], "") + "..."
		}
		e.text = append(append(e.text, line...), '\n')
	}
}

// rerunCommand returns a command that runs just this test, in the same way.
func (r *runner) rerunCommand(t *config.Test) string {
	file := t.SourcePath()
	// With a site config, the suite is found from its build directory.
	if !t.Suite.Native && strings.Contains(toolName(t.Suite.File), ".site.") {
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
