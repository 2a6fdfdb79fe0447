package lsp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/cli"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A testRun is what one run of a snapshot showed.
type testRun struct {
	of       *snapshot
	verdict  config.Code
	failures []failure
	checked  []checkedOutput
	output   string // for a person to read
}

type failure struct {
	line, column int
	message      string
}

// A checkedOutput is the input of one FileCheck command, and where each directive matched it.
type checkedOutput struct {
	runLine int
	output  text
	matches []filecheck.Match
}

// A finishedRun is a run whose files and runner are still there.
type finishedRun struct {
	*testRun
	suite  *cli.Suite
	result *outcome.Result
}

// wholeTest is the line to pass to start in order to run more than one chunk.
const wholeTest = 0

// start runs a test in the background, or the chunk of it that has this line, and then calls then
// if that is not nil. It cancels the document's earlier run.
func (s *server) start(now *snapshot, chunkLine int, then func(context.Context, *finishedRun) error) {
	ctx, stop := context.WithCancel(s.ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[now.uri]
	d.stopRun()
	d.stopRun = stop
	s.work.Go(func() {
		defer stop()
		if err := s.runAndPublish(ctx, d, now, chunkLine, then); err != nil && ctx.Err() == nil {
			s.say(protocol.MessageTypeError, "%s: %v", filepath.Base(d.path), err)
		}
	})
}

func (s *server) runAndPublish(ctx context.Context, d *document, now *snapshot, chunkLine int,
	then func(context.Context, *finishedRun) error) (err error) {
	path, flags := s.runArguments(d.path)
	suite, err := cli.OpenFile(ctx, s.tools, path, flags)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, suite.Close()) }()

	test, wanted := suite.Selected[0], now.Data
	if chunkLine != wholeTest {
		wanted = now.analysis().onlyChunk(chunkLine)
	}
	if saved, _ := source.ReadFile(d.path); !bytes.Equal(saved, wanted) {
		dir, err := os.MkdirTemp(s.scratch, "draft")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // or else it goes with the session's folder
		draft := filepath.Join(dir, filepath.Base(d.path))
		if err := os.WriteFile(draft, wanted, 0o600); err != nil {
			return err
		}
		test = test.WithDraft(draft)
	}
	result := suite.RunTest(ctx, test)
	ran := summarize(ctx, now, result, suite.Options.View.Dir)

	s.mu.Lock()
	if ctx.Err() == nil {
		d.test, d.lastRun = suite.Selected[0], ran
		d.setText(d.now.text, d.now.version) // the suite's substitutions and features are known now
	}
	s.mu.Unlock()
	if ctx.Err() != nil {
		return nil
	}
	s.publish(d.uri)
	if then != nil {
		err = then(ctx, &finishedRun{ran, suite, result})
	}
	s.learnPasses(ctx, result)
	return err
}

// summarize keeps what the editor may ask about. The names in the result are relative to dir.
func summarize(ctx context.Context, of *snapshot, result *outcome.Result, dir string) *testRun {
	ran := &testRun{of: of, verdict: result.Code}
	firstCommand := 1
	if len(result.Commands) > 0 {
		firstCommand = max(result.Commands[0].Line, 1)
	}
	for _, a := range result.Annotations {
		if a.Line > 0 && result.IsTest(&shell.Stage{Dir: dir}, a.File) {
			ran.failures = append(ran.failures, failure{a.Line, a.Column, a.Text})
		} else {
			ran.failures = append(ran.failures, failure{firstCommand, 0, a.Text})
		}
	}
	if result.Code.Failure && len(ran.failures) == 0 {
		ran.failures = []failure{{firstCommand, 0, cmp.Or(result.Explanation, result.Output, result.Code.Name)}}
	}

	var output strings.Builder
	if result.Shell != nil {
		for _, line := range result.Shell.Lines {
			fmt.Fprintf(&output, "==== RUN at line %d: %s\n", line.Line, line.Text)
			for _, pipeline := range line.Pipelines {
				for i := range pipeline.Stages {
					output.WriteString(ran.readStage(ctx, result, line.Line, &pipeline.Stages[i]))
				}
			}
		}
	}
	ran.output = cmp.Or(output.String(), result.Transcript())
	return ran
}

// readStage notes where a FileCheck stage matched, and returns the text to show for any stage.
func (r *testRun) readStage(ctx context.Context, result *outcome.Result, runLine int, stage *shell.Stage) string {
	command := outcome.FileCheckCommand(stage)
	if command == nil || !result.IsTest(stage, command.CheckFile) {
		return stage.Stdout.String() + stage.Stderr.String()
	}
	input, err := outcome.FileCheckInput(stage, command)
	if err != nil {
		return err.Error() + "\n"
	}
	// The run itself has reported any error of these two.
	if checks, err := filecheck.Parse("", result.File.Data, command.Options); err == nil {
		if survey, err := checks.Survey(ctx, input, verifydiag.DefaultMarker); err == nil {
			r.checked = append(r.checked, checkedOutput{runLine, newText(input), survey.Matches})
		}
	}
	return string(input)
}

// failuresIn returns the failures whose lines a later snapshot still has, other than those that it
// shows without a run.
func (r *testRun) failuresIn(now *snapshot) (diagnostics []protocol.Diagnostic) {
	moved := r.of.linesIn(now.text)
	for _, f := range r.failures {
		if line := moved(f.line); line > 0 && !now.analysis().problemLines[line] {
			diagnostics = append(diagnostics, diagnostic(now.span(line, f.column, 0), protocol.DiagnosticSeverityError, f.message))
		}
	}
	return diagnostics
}
