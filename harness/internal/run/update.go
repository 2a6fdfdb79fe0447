package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// update rewrites the expectations of a test that has failed, and returns the result of running it
// again. If it cannot make them hold, the file stays as it was and the result says why.
func (r *Runner) update(ctx context.Context, failed *outcome.Result) *outcome.Result {
	file := &revision{path: failed.Test.SourcePath(), original: failed.File.Data}
	defer Lock(ctx, lockName(failed.Test)+".update")()
	if now, _ := source.ReadFile(file.path); !bytes.Equal(now, file.original) { // another run may have mended it
		if result := r.runAgain(ctx, failed); result.Passed() {
			return result
		}
	}
	result, err := r.revise(ctx, failed, file)
	if err != nil {
		if err := file.restore(); err != nil {
			failed.AddFault(script.Pos{}, "cannot undo the update: "+err.Error())
		}
		failed.NotUpdated = err.Error()
		return failed
	}
	if result != failed {
		name := failed.File.Name
		clean := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
		_, result.Diff, _ = strings.Cut(string(diff.Diff(name, clean(file.original), name, clean(result.File.Data))), "\n")
	}
	return result
}

// revise takes several rounds, since a tool's output can depend on the lines that have moved.
func (r *Runner) revise(ctx context.Context, result *outcome.Result, file *revision) (*outcome.Result, error) {
	const maxRounds = 5
	for range maxRounds {
		seen, err := r.observe(ctx, result)
		if err != nil {
			return nil, err
		}
		t := update.Test{Text: result.File.Data, Path: file.path, Dirs: []string{
			result.Test.Suite.SourceRoot, filepath.Dir(tempBase(result.Test)), filepath.Dir(result.Test.ExecPath()),
		}}
		text := t.Text
		if len(seen.outcomes) > 0 {
			text, err = update.Diagnostics(t, seen.outcomes, seen.prefixes)
		} else if r.Options.UpdateChecks {
			text, err = update.Checks(ctx, t, seen.checks)
		}
		if err != nil {
			return nil, err
		}
		if bytes.Equal(text, t.Text) {
			if len(seen.outcomes) > 0 || file.written != nil && r.Options.UpdateChecks && seen.checkFailed {
				break
			}
			return result, nil // what still fails is not for this flag to mend
		}
		if err := file.write(text); err != nil {
			return nil, err
		}
		result = r.runAgain(ctx, result)
		if result.Passed() {
			return result, nil
		}
		if result.Code != report.Fail {
			return nil, fmt.Errorf("the updated test was %s", result.Code.Name)
		}
	}
	return nil, errors.New("the test still fails after each rewrite; " +
		"its RUN lines may disagree, or print something new each time")
}

// runAgain runs a test as its file now stands.
func (r *Runner) runAgain(ctx context.Context, before *outcome.Result) *outcome.Result {
	result := &outcome.Result{Result: report.Result{Test: before.Test, Start: before.Start}, Limit: before.Limit}
	r.runFile(ctx, result)
	return result
}

// An observation is what all of a test's RUN lines gave to be checked.
type observation struct {
	checks      []update.Run
	checkFailed bool
	prefixes    []string
	outcomes    []*verifydiag.Result // of the verifications that failed
}

// observe runs a test past the failures that an update could mend. Any other failure is an error:
// the output of a tool that has crashed or given up must not become what is expected.
func (r *Runner) observe(ctx context.Context, failed *outcome.Result) (seen observation, err error) {
	replay := r.replay(ctx, failed, func(command script.Command, pipeline *shell.PipelineResult) bool {
		if err == nil {
			err = seen.add(r.Options, failed, command.Line, pipeline)
		}
		return err == nil && pipeline.Status != 0 && onlyExpectationsFail(failed, pipeline)
	})
	if err == nil && replay.Code != report.Pass {
		err = errors.New("its RUN lines do not run to their end")
		if line, pipeline := replay.Shell.Failure(); line != nil && replay.Code == report.Fail {
			err = fmt.Errorf("on RUN line %d, %s", line.Line, outcome.DescribeEnd(outcome.Culprit(pipeline)))
		}
	}
	return seen, err
}

func (o *observation) add(options *Options, test *outcome.Result, line int, pipeline *shell.PipelineResult) error {
	var broken *shell.Stage
	for i := range pipeline.Stages {
		stage := &pipeline.Stages[i]
		command, verified := outcome.FileCheckCommand(stage), test.Mismatches(stage)
		switch {
		case outcome.Crashed(stage.RawStatus) && (stage.Status != 0 || len(pipeline.Stages) > 1 && pipeline.Status != 0):
			return fmt.Errorf("on RUN line %d, %s crashed", line, outcome.StageName(stage))
		case verified != nil && !options.UpdateDiagnostics:
			return fmt.Errorf("on RUN line %d, the diagnostics are not as expected; --update-diagnostics rewrites those", line)
		case verified != nil && invocation.Command(stage.Args).HidesUnexpectedDiagnostics():
			return fmt.Errorf("on RUN line %d, only-expected hides the diagnostics that there are", line)
		case verified != nil:
			o.outcomes = append(o.outcomes, verified)
		case command != nil && stage.Status != 0 && broken == nil && !test.IsTest(stage, command.CheckFile):
			return fmt.Errorf("the checks that fail on RUN line %d are in another file", line)
		case command == nil || !test.IsTest(stage, command.CheckFile):
			if stage.Status != 0 && !outcome.LostReader(stage.RawStatus) {
				broken = stage
			}
		case broken != nil:
			return fmt.Errorf("on RUN line %d, %s", line, outcome.DescribeEnd(broken))
		default:
			input, err := outcome.FileCheckInput(stage, command)
			if err != nil {
				return fmt.Errorf("on RUN line %d: %w", line, err)
			}
			o.checks = append(o.checks, update.Run{Line: line, Options: command.Options, Input: input})
			o.prefixes = append(o.prefixes, command.Prefixes...)
			o.checkFailed = o.checkFailed || stage.Status != 0
		}
	}
	return nil
}

// onlyExpectationsFail reports whether all that failed in a pipeline are the test's own expectations.
func onlyExpectationsFail(r *outcome.Result, pipeline *shell.PipelineResult) bool {
	for i := range pipeline.Stages {
		stage := &pipeline.Stages[i]
		command := outcome.FileCheckCommand(stage)
		if stage.Status != 0 && !outcome.LostReader(stage.RawStatus) && r.Mismatches(stage) == nil &&
			(command == nil || !r.IsTest(stage, command.CheckFile)) {
			return false
		}
	}
	return true
}

// A revision is a file that is being updated.
type revision struct {
	path     string
	original []byte // decoded
	written  []byte // what is on disk now, if that is ours
}

// write replaces the file in one step, in its own encoding.
func (f *revision) write(text []byte) error {
	info, err := os.Stat(f.path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 { // a rename would not notice
		return errors.New("the file is read-only")
	}
	now, err := os.ReadFile(f.path)
	if err != nil {
		return err
	}
	known := f.written
	if known == nil {
		if known, err = source.EncodeLike(now, f.original); err != nil {
			return err
		}
	}
	if !bytes.Equal(now, known) {
		return errors.New("the file changed while the test ran, or is not valid in its encoding")
	}
	if text, err = source.EncodeLike(now, text); err == nil {
		err = source.ReplaceFile(f.path, text)
	}
	if err == nil {
		f.written = text
	}
	return err
}

func (f *revision) restore() error {
	if f.written == nil {
		return nil
	}
	return f.write(f.original)
}
