package run

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/internal/cache"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/warm"
)

// CacheOptions say whether passes are reused, and where they are kept.
type CacheOptions struct {
	On        bool
	Dir       string // or else the user's cache
	Megabytes int    // or else defaultCacheMegabytes
}

const defaultCacheMegabytes = 1024

// openCache opens the cache if it is wanted. If it cannot, it leaves the reason in NoCache.
func (r *Runner) openCache() {
	o := r.Options.Cache
	if !o.On {
		return
	}
	if r.cannotTrace != nil {
		r.NoCache = fmt.Errorf("programs cannot be traced here: %w", r.cannotTrace)
		return
	}
	if o.Dir == "" {
		o.Dir = config.CacheDir()
	}
	limit := min(int64(cmp.Or(o.Megabytes, defaultCacheMegabytes)), 1<<40) << 20
	r.cache, r.NoCache = cache.Open(o.Dir, limit)
}

// A trial is what the attempts at one test share.
type trial struct {
	runner    *Runner
	starter   *warm.Test // made for the first attempt
	cacheable bool
	tracer    access.Observer // nil unless the options ask for one

	// These are set while the test's inputs are recorded.
	key      *cache.Test
	recorder *cache.Recorder
	programs sync.Map // the names that its commands have used
}

func (r *Runner) newTrial() *trial { return &trial{runner: r} }

// reuse gives a test that is ready to run its last pass, if that still holds. If not, the test will be recorded.
func (tr *trial) reuse(result *outcome.Result, xfail bool) bool {
	r := tr.runner
	if r.cache == nil || !tr.cacheable {
		return false
	}
	if xfail || result.KnownBug != nil {
		result.Cache.WhyRun = "it is expected to fail"
		return false
	}
	tr.key = r.cacheKey(result)
	pass, whyNot := r.cache.Lookup(tr.key)
	if r.FailedLastTime[result.Test] {
		pass, whyNot = nil, "it failed last time"
	}
	if pass == nil {
		result.Cache.WhyRun = whyNot
		tr.recorder = r.cache.NewRecorder(tr.key)
		return false
	}
	result.Code, result.Cache.Reused, result.Warnings = report.Pass, true, pass.Warnings
	result.Comparison = pass.Comparison
	result.Output = "Not run: nothing that it reads has changed since it passed"
	if tr.tracer != nil {
		r.cache.Replay(tr.key, tr.tracer)
	}
	settings := r.settingsFor(result.Test)
	for _, name := range pass.Programs {
		settings.resolve(name, tr.key.Dirs[0], searchPath(settings.env)) // so that the summary and --watch know of it
	}
	return true
}

func searchPath(env []string) string { return (&tool.Call{Env: env}).Getenv("PATH") }

// cacheKey describes all of a test that is not in the files that it reads.
func (r *Runner) cacheKey(result *outcome.Result) *cache.Test {
	t, settings := result.Test, r.settingsFor(result.Test)
	var commands []string
	for _, c := range result.Commands {
		commands = append(commands, c.Text)
	}
	self, _ := os.Executable() // CanWatch has just started it
	key := &cache.Test{
		ID: fmt.Sprintf("%q", []string{t.Name(), t.SourcePath(), t.ExecPath()}),
		Settings: []cache.Setting{
			{Name: "the test", Value: string(result.File.Data)},
			{Name: "its commands", Value: fmt.Sprintf("%q", commands)},
			{Name: "its environment", Value: strings.ReplaceAll(fmt.Sprintf("%q", settings.env), filepath.Base(r.scratch), "")},
			{Name: "its pinned tools", Value: fmt.Sprintf("%q", settings.resolver.Pins())},
			{Name: "its time limit", Value: result.Limit.String()},
			{Name: "its features", Value: fmt.Sprintf("%q", slices.Sorted(maps.Keys(settings.features)))},
			{Name: "its known features", Value: fmt.Sprintf("%q", t.Config.KnownFeatures)},
			{Name: "its shell", Value: fmt.Sprint(t.Config.Pipefail, t.Config.ExternalShell, r.Options.valgrindCommand(), r.bashFor(t))},
			{Name: "the way that its faults are reported", Value: fmt.Sprint(t.Suite.Native, r.Options.Strict, r.Options.View.Color, result.File.Name)},
			{Name: "the way that its execution is verified", Value: fmt.Sprint(r.Options.VerifyExecution, r.Options.Comparison)},
			{Name: "the user", Value: fmt.Sprint(os.Getuid())},
			{Name: "mlirtest", Value: r.cache.Contents(self)},
		},
		Dirs:  []string{filepath.Dir(t.ExecPath()), filepath.Dir(tempBase(t))},
		Temp:  tempBase(t) + ".",
		Empty: []string{r.scratch},
	}
	if t.Suite.Native {
		key.Empty = append(key.Empty, filepath.Dir(tempBase(t)))
	}
	for _, dir := range key.Empty {
		key.Empty = append(key.Empty, python.RealPath(dir))
	}
	return key
}

func (r *Runner) bashFor(t *config.Test) string {
	if !t.Config.ExternalShell {
		return ""
	}
	external, _ := r.settingsFor(t).external() // an error is reported when the test runs
	return external.bash
}

// adjust has the shell start the test's processes, and report to its observers.
func (tr *trial) adjust(t *config.Test, options *shell.Options) {
	observer := tr.tracer
	if tr.recorder != nil && observer != nil {
		observer = observers{tr.recorder, observer}
	} else if tr.recorder != nil {
		observer = tr.recorder
	}
	if tr.starter == nil {
		tr.starter = tr.runner.warm.NewTest(observer)
	}
	options.Start = tr.starter.Start
	if observer == nil {
		return
	}
	options.Observe = func(path string, written bool) {
		kind := access.Read
		if written {
			kind = access.Write
		} else if python.IsDir(path) {
			kind = access.List
		}
		observer.Observe(access.Access{Kind: kind, Path: path})
	}
	settings := tr.runner.settingsFor(t)
	options.Resolve = func(name, dir, path string) shell.Program {
		tr.programs.Store(name, true)
		return settings.resolver.Observed(settings.resolve(name, dir, path), name, dir, path, observer)
	}
	if options.External != nil {
		observer.Observe(access.Access{Kind: access.Write, Path: options.External.ScriptPath})
		// The runner has made the choice for these names, in the links that it gives the shell.
		for _, name := range settings.resolver.LinkedNames() {
			settings.resolver.Observed(shell.Program{}, name, options.Dir, searchPath(settings.env), observer)
		}
	}
}

// keep stores the result of a recorded test if it is a plain pass.
func (tr *trial) keep(result *outcome.Result) {
	c := tr.runner.cache
	switch {
	case tr.recorder == nil || result.Code == report.Skipped:
	case result.Code != report.Pass || result.Diff != "":
		c.Forget(tr.key)
	default:
		pass := cache.Pass{Warnings: result.Warnings, Comparison: result.Comparison}
		for name := range tr.programs.Range {
			pass.Programs = append(pass.Programs, name.(string))
		}
		result.Cache.WhyNotKept = c.Store(tr.recorder, pass)
	}
}
