package run

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// attempt runs a test's commands once, and sets the code that their status alone implies.
func (r *Runner) attempt(ctx context.Context, result *outcome.Result) {
	r.attemptWith(ctx, result, func(*shell.Options) {})
}

// replay runs a test's commands once more, in our own shell so that each stage can be seen.
func (r *Runner) replay(ctx context.Context, of *outcome.Result, excuse func(script.Command, *shell.PipelineResult) bool) *outcome.Result {
	result := &outcome.Result{
		Result: report.Result{Test: of.Test}, File: of.File, Commands: of.Commands, Limit: of.Limit, Shell: &shell.Result{},
	}
	r.attemptWith(ctx, result, func(options *shell.Options) {
		options.Env, options.External, options.Excuse = r.settingsFor(of.Test).env, nil, excuse
	})
	return result
}

func (r *Runner) attemptWith(ctx context.Context, result *outcome.Result, adjust func(*shell.Options)) {
	if usesOutput(result) { // another run of this test has the same %t
		defer Lock(ctx, lockName(result.Test))()
	}
	if ctx.Err() != nil {
		result.Code = report.Skipped
		return
	}
	options, err := r.shellOptions(result)
	if err != nil {
		result.Unresolved(err)
		return
	}
	adjust(&options)
	if r.detector != nil {
		keepPassInputs(result, &options)
	}
	limited := ctx
	if result.Limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, result.Limit)
		defer cancel()
	}
	result.Shell = shell.Run(limited, result.Commands, options)
	switch {
	case ctx.Err() != nil:
		result.Code = report.Skipped
	case result.Shell.Stopped:
		result.Code = report.Timeout
	case result.Shell.Err != nil:
		result.Code = report.Unresolved
	case result.Shell.Status != 0:
		result.Code = report.Fail
	default:
		result.Code = report.Pass
	}
}

// shellOptions says where a test's commands run, and makes the directories that they need.
func (r *Runner) shellOptions(result *outcome.Result) (shell.Options, error) {
	t, settings := result.Test, r.settingsFor(result.Test)
	options := shell.Options{
		Dir: filepath.Dir(t.ExecPath()), Env: settings.env, TestName: t.Name(),
		Pipefail: t.Config.Pipefail, Resolve: settings.resolve, Diff: r.tools.Diff(),
		Observe: r.Options.Observe, Start: r.warm.NewTest(nil).Start,
	}
	if t.Config.ExternalShell {
		external, err := settings.external()
		if err != nil {
			return options, err
		}
		options.Env = external.env
		options.External = &shell.External{
			Bash: external.bash, ScriptPath: tempBase(t) + ".script", Wrapper: r.Options.valgrindCommand(),
		}
	}
	if usesOutput(result) {
		dir := filepath.Dir(tempBase(t))
		// A file left by an earlier run could pass for one that this run failed to write.
		if t.Suite.Native && result.Attempts <= 1 {
			if err := robustio.RemoveAll(dir); err != nil {
				return options, err
			}
		}
		return options, os.MkdirAll(dir, 0o777)
	}
	if _, made := r.dirs.Load(options.Dir); !made {
		if err := os.MkdirAll(options.Dir, 0o777); err != nil {
			return options, err
		}
		r.dirs.Store(options.Dir, true)
	}
	return options, nil
}

// OutputDir holds the temporary files of the tests beside it.
const OutputDir = "Output"

// usesOutput reports whether running the test's commands needs that directory.
func usesOutput(r *outcome.Result) bool {
	return r.Test.Config.ExternalShell ||
		slices.ContainsFunc(r.Commands, func(c script.Command) bool { return strings.Contains(c.Text, OutputDir) })
}

// tempBase returns %t without its ".tmp". A native test has a directory to itself.
func tempBase(t *config.Test) string {
	dir, name := filepath.Split(t.ExecPath())
	if t.Suite.Native {
		return filepath.Join(dir, OutputDir, name, name)
	}
	return filepath.Join(dir, OutputDir, name)
}
