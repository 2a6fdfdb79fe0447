package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/config"
	"github.com/mlirtest/mlirtest/harness/report"
	"github.com/mlirtest/mlirtest/harness/script"
	"github.com/mlirtest/mlirtest/harness/shell"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Result is a test's verdict, with as much of the evidence as it got far enough to produce.
type Result struct {
	report.Result

	File     *source.File     // the test's text
	Script   *script.Script   // its directives
	Commands []script.Command // its RUN lines after substitution
	Shell    *shell.Result    // what they did on the last attempt
	Limit    time.Duration    // the time limit of each attempt, or zero

	// Faults are the reasons for the verdict that lie in the test itself, not in a command's status.
	Faults []source.Message
	// NotUpdated says why --update or --update-diagnostics left a failing test as it was.
	NotUpdated string
}

// runTest runs one test. Its result means nothing if the context has ended.
func (r *runner) runTest(ctx context.Context, t *config.Test) *Result {
	result := &Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	if slots := r.groups[t.Group]; slots != nil {
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
		case <-ctx.Done():
			result.Code = report.Skipped
			return result
		}
	}
	result.Start = time.Now()
	if t.Config.Format == config.ShTest {
		r.runFile(ctx, result)
		if (r.options.updateChecks || r.options.updateDiagnostics) && result.Code == report.Fail && result.KnownBug == nil {
			result = r.update(ctx, result)
		}
		r.lint(result)
	} else {
		r.runByFormat(ctx, result)
	}
	result.Elapsed = time.Since(result.Start)
	if result.Code.Failure || r.options.wantsAllOutput() {
		result.Output = result.transcript()
	}
	if result.Code.Failure && !r.options.asLit {
		r.explain(ctx, result)
	}
	return result
}

// transcript returns the output that lit would give the test, followed by our own findings.
func (r *Result) transcript() string {
	text := r.Output
	if r.Shell != nil {
		text = r.Shell.Transcript(r.Limit) + text
	} else if text != "" {
		return text // lit's wording of the same fault
	}
	for _, fault := range r.Faults {
		text += fault.String()
	}
	if r.NotUpdated != "" {
		text += "note: not updated: " + r.NotUpdated + "\n"
	}
	return text
}

// runByFormat leaves a test to GoogleTest or to the suite's own Python class.
func (r *runner) runByFormat(ctx context.Context, result *Result) {
	t := result.Test
	result.Result.Result = t.Execute(ctx, config.ExecOptions{Timeout: result.Limit, RunScript: r.runForFormat})
	if names(r.options.xfailNot, t) {
		result.Code = expectSuccess(result.Code)
	} else if names(r.options.xfail, t) {
		result.Code = expectFailure(result.Code)
		for i, c := range result.Cases {
			if c.Result.Code == report.Fail { // the shard is expected to fail, not each of its cases
				result.Cases[i].Result.Code = report.XFail
			}
		}
		result.Replaced = result.Replaced && result.Code != report.XPass
	}
}

// runForFormat runs RUN lines, or the given commands, for a Python format that builds on lit's.
func (r *runner) runForFormat(ctx context.Context, t *config.Test, commands []script.Command) config.Result {
	result := &Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	if commands == nil {
		r.runFile(ctx, result)
	} else {
		result.Commands = commands
		r.attempt(ctx, result)
	}
	result.Output = result.transcript()
	return result.Result.Result
}

// names reports whether a list from --xfail or --xfail-not has the test.
func names(list []string, t *config.Test) bool {
	return len(list) > 0 && (slices.Contains(list, filepath.FromSlash(t.Path)) || slices.Contains(list, t.Name()))
}

func expectFailure(code config.Code) config.Code {
	switch code {
	case report.Pass:
		return report.XPass
	case report.Fail:
		return report.XFail
	}
	return code
}

func expectSuccess(code config.Code) config.Code {
	switch code {
	case report.XPass:
		return report.Pass
	case report.XFail:
		return report.Fail
	}
	return code
}

// runFile reads a file of RUN lines, runs them and judges the outcome.
func (r *runner) runFile(ctx context.Context, result *Result) {
	t := result.Test
	if t.Config.Unsupported {
		result.Code, result.Output = report.Unsupported, "Test is unsupported"
		return
	}
	xfail, err := r.prepare(result)
	if err != nil {
		result.unresolved(err)
	}
	if result.Code.Name != "" {
		return
	}
	retries := t.Config.Retries
	if result.Script.HasRetries {
		retries = result.Script.Retries
	}
	result.MaxAttempts = max(retries, 0) + 1
	for result.Attempts = 1; ; result.Attempts++ {
		r.attempt(ctx, result)
		if result.Code == report.Fail && r.options.updateTests && !xfail {
			updateTest(ctx, result)
		}
		if result.Code != report.Fail || result.Attempts == result.MaxAttempts {
			break
		}
	}
	switch {
	case result.KnownBug != nil:
		result.judgeKnownBug()
	case result.Code == report.Pass && result.Attempts > 1:
		result.Code = report.FlakyPass
	case xfail:
		result.Code = expectFailure(result.Code)
	}
}

// prepare does all that comes before the first command, and reports whether the test is
// expected to fail. It sets the result's code if there is nothing to run.
func (r *runner) prepare(result *Result) (xfail bool, err error) {
	t, settings := result.Test, r.settingsFor(result.Test)
	file := t.SourcePath()
	text, err := source.ReadFile(file)
	if err != nil {
		return false, err
	}
	result.File = &source.File{Name: r.options.view.Path(file), Data: text}
	result.Script, err = script.Parse(text)
	if err != nil && (!errors.Is(err, script.ErrNoRun) || len(t.Config.Preamble) == 0) {
		return false, err
	}
	if xfail, err = result.Script.ExpectedToFail(settings.features); err != nil {
		return false, err
	}
	marked := xfail && !names(r.options.xfailNot, t)
	xfail = marked || names(r.options.xfail, t) && !names(r.options.xfailNot, t)
	if xfail && r.options.excludeXFail {
		result.Code, result.Output = report.Excluded, "excluding XFAIL tests"
		return xfail, nil
	}
	if result.Output, err = result.Script.Skip(settings.features, t.Config.LimitToFeatures); err != nil {
		return false, err
	}
	if result.Output != "" {
		result.Code, result.Missing = report.Unsupported, missingFeatures(result.Script, settings.features)
		return xfail, nil
	}
	if r.options.noExecute {
		result.Code = report.Pass
		return xfail, nil
	}
	if err := result.readKnownBug(marked); err != nil {
		return false, err
	}
	return xfail, r.expand(result, file, settings)
}

func missingFeatures(s *script.Script, features script.Features) (missing []string) {
	for _, d := range s.Requires {
		if holds, _ := features.Eval(d.Text); !holds { // Skip has reported any error
			missing = append(missing, d.Text)
		}
	}
	return missing
}

// expand applies the substitutions to a test's RUN lines.
func (r *runner) expand(result *Result, file string, settings *settings) (err error) {
	t := result.Test
	x := script.Expansion{
		Source: file, TempBase: tempBase(t), Table: settings.table, Features: settings.features,
		Preamble: t.Config.Preamble, QuotePaths: t.Suite.Native, ForwardSlashes: t.Config.ExternalShell,
	}
	if t.Config.RecursionLimit >= 0 {
		x.RecursionLimit = &t.Config.RecursionLimit
	}
	if result.Commands, err = result.Script.Expand(x); err != nil || !r.found.PerTestCoverage {
		return err
	}
	stem := strings.TrimSuffix(path.Base(t.Path), path.Ext(t.Path))
	for i := range result.Commands {
		c := &result.Commands[i]
		c.Text = fmt.Sprintf("export LLVM_PROFILE_FILE=%s; %s", python.ShellQuote(fmt.Sprintf("%s%d.profraw", stem, i)), c.Text)
	}
	return nil
}

// unresolved records an error that keeps a test from having a verdict.
func (r *Result) unresolved(err error) {
	r.Code, r.Output = report.Unresolved, err.Error()
	var at script.Pos
	if bad, ok := errors.AsType[*script.Error](err); ok {
		r.Output, at = bad.Transcript(), bad.Pos
	}
	r.addFault(at, err.Error())
}

func (r *Result) addFault(at script.Pos, text string) {
	r.Faults = append(r.Faults, r.messageAt(at, text))
}

// attempt runs a test's commands once, and sets the code that their status alone implies.
func (r *runner) attempt(ctx context.Context, result *Result) {
	r.attemptWith(ctx, result, func(*shell.Options) {})
}

// replay runs a test's commands once more, in our own shell so that each stage can be seen.
func (r *runner) replay(ctx context.Context, of *Result, excuse func(script.Command, *shell.PipelineResult) bool) *Result {
	result := &Result{Result: report.Result{Test: of.Test}, File: of.File, Commands: of.Commands, Limit: of.Limit, Shell: &shell.Result{}}
	r.attemptWith(ctx, result, func(options *shell.Options) {
		options.Env, options.External, options.Excuse = r.settingsFor(of.Test).env, nil, excuse
	})
	return result
}

func (r *runner) attemptWith(ctx context.Context, result *Result, adjust func(*shell.Options)) {
	if result.usesOutput() { // another run of this test has the same %t
		dir, name := filepath.Split(result.Test.ExecPath())
		defer lock(ctx, filepath.Join(dir, outputDir, "."+name))()
	}
	if ctx.Err() != nil {
		result.Code = report.Skipped
		return
	}
	options, err := r.shellOptions(result)
	if err != nil {
		result.unresolved(err)
		return
	}
	adjust(&options)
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
func (r *runner) shellOptions(result *Result) (shell.Options, error) {
	t, settings := result.Test, r.settingsFor(result.Test)
	options := shell.Options{
		Dir: filepath.Dir(t.ExecPath()), Env: settings.env, TestName: t.Name(),
		Pipefail: t.Config.Pipefail, Resolve: settings.resolve,
	}
	if t.Config.ExternalShell {
		external, err := settings.external()
		if err != nil {
			return options, err
		}
		options.Env = external.env
		options.External = &shell.External{Bash: external.bash, ScriptPath: tempBase(t) + ".script", Wrapper: r.options.valgrindCommand()}
	}
	if result.usesOutput() {
		dir := filepath.Dir(tempBase(t))
		// A file left by an earlier run could pass for one that this run failed to write.
		if t.Suite.Native && result.Attempts <= 1 {
			if err := os.RemoveAll(dir); err != nil {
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

// outputDir holds the temporary files of the tests beside it.
const outputDir = "Output"

// usesOutput reports whether running the test's commands needs that directory.
func (r *Result) usesOutput() bool {
	return r.Test.Config.ExternalShell ||
		slices.ContainsFunc(r.Commands, func(c script.Command) bool { return strings.Contains(c.Text, outputDir) })
}

// tempBase returns %t without its ".tmp". A native test has a directory to itself.
func tempBase(t *config.Test) string {
	dir, name := filepath.Split(t.ExecPath())
	if t.Suite.Native {
		return filepath.Join(dir, outputDir, name, name)
	}
	return filepath.Join(dir, outputDir, name)
}
