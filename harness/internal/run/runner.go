// Package run runs tests: it expands their RUN lines, shares them among workers, and turns an exit
// status into a verdict.
package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/cache"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/miscompile"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/warm"
	"github.com/mlirtest/mlirtest/internal/worker"
)

// A Runner holds what the tests of one run share. It is safe for concurrent use.
type Runner struct {
	tools   programs.Tools
	call    *tool.Call
	Options *Options
	Found   *config.Discovery
	// NoCache says why every test runs although the options ask for the cache.
	NoCache error
	// FailedLastTime may be given the tests whose cached passes are in doubt.
	FailedLastTime map[*config.Test]bool

	scratch  string                   // the tests' TMPDIR, removed with whatever they leave there
	groups   map[string]chan struct{} // a semaphore for each parallelism group
	settings sync.Map                 // *config.Config to *settings
	dirs     sync.Map                 // the working directories that are known to exist
	cache    *cache.Cache             // nil if no pass is reused
	warm     *warm.Pool               // nil if every program starts cold
	detector *miscompile.Detector     // nil without --verify-execution
	used     programs.Usage
	audited  audit.Tools

	cannotTrace error // set only if the options ask for tracing or the cache
}

// New discovers the tests. The caller closes the runner.
func New(ctx context.Context, tools programs.Tools, call *tool.Call, o *Options) (*Runner, error) {
	if o.VerifyExecution && tools.Compare == nil {
		return nil, fmt.Errorf("%s: error: --verify-execution needs a compiler to run programs, and this Host has no Compare", call.Name)
	}
	if tools.Workers && !o.LintOnly && !o.NoExecute {
		worker.StartAhead() // it gets ready while the tests are found
	}
	found, err := config.Discover(ctx, o.Paths, config.Options{
		Program: call.Name, Dir: call.Dir, Env: call.Env, Stdout: call.Stdout, Stderr: call.Stderr,
		TempDir: o.TempDir, NeedConfig: o.AsLit, Overrides: o.Overrides,
		Params: o.Params, ConfigPrefix: o.ConfigPrefix, Path: o.SearchPath,
		DiagnosticLevel: o.DiagnosticLevel, Debug: o.Debug, NoExecute: o.NoExecute, Order: o.Order,
		Valgrind: o.Valgrind, ValgrindLeaks: o.ValgrindLeak, ValgrindArgs: o.ValgrindArgs,
		MaxRetries: o.Retries, PerTestCoverage: o.Coverage, NoGTestSharding: o.NoGTestSharding,
		UpdateTests: o.UpdateTests, Distributed: o.Shards > 0,
	})
	if err != nil {
		worker.StopIdle()
		return nil, err
	}
	if len(o.Paths) > 1 && !o.AsLit {
		found.Tests = withoutRepeats(found.Tests)
	}
	r := &Runner{tools: tools, call: call, Options: o, Found: found, groups: map[string]chan struct{}{}}
	for name, size := range found.Groups {
		r.groups[name] = make(chan struct{}, max(size, 1))
	}
	if r.scratch, err = os.MkdirTemp(o.TempDir, "lit-tmp-"); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: error: cannot make a temporary directory: %w", call.Name, err), found.Close())
	}
	if o.Cache.On || o.Trace != nil {
		r.cannotTrace = access.CanWatch()
	}
	r.openCache()
	if !o.NoWarmStart && o.Repeat <= 1 { // each repetition needs an address layout of its own
		r.warm = warm.NewPool()
	}
	if o.VerifyExecution {
		r.detector = &miscompile.Detector{Compare: tools.Comparer(), Settings: o.Comparison, Scratch: r.scratch, Warm: r.warm}
	}
	return r, nil
}

// Close ends the runner's processes and removes its temporary files.
func (r *Runner) Close() error {
	r.warm.Close()
	worker.StopIdle()
	var trimmed error
	if r.cache != nil {
		trimmed = r.cache.Close()
	}
	return errors.Join(trimmed, r.Found.Close(), robustio.RemoveAll(r.scratch))
}

// Starts says how often each of LLVM's kind of program has started warm, and how often cold.
func (r *Runner) Starts() []warm.Count { return r.warm.Counts() }

// settings is what a configuration implies for its tests, worked out once.
type settings struct {
	features script.Features
	table    script.Table
	env      []string
	resolver *programs.Resolver
	resolve  shell.Resolver // remembers the resolver's answers
	external func() (externalShell, error)
}

// externalShell is how RUN lines reach bash.
type externalShell struct {
	bash string
	env  []string
}

func (r *Runner) settingsFor(t *config.Test) *settings {
	if s, ok := r.settings.Load(t.Config); ok {
		return s.(*settings)
	}
	s := &settings{features: featuresOf(t), env: t.Config.Environment}
	s.resolver = r.resolverFor(t)
	substitutions := slices.Concat(t.Config.ExtraSubstitutions, t.Config.Substitutions)
	if t.Config.ExternalShell {
		for i := range substitutions {
			substitutions[i].Replacement = s.resolver.WithoutReplacedPaths(substitutions[i].Replacement)
		}
	}
	s.table = script.NewTable(substitutions)
	if _, keep := r.call.LookupEnv("LIT_PRESERVES_TMP"); !keep {
		s.env = withVariables(s.env, r.scratch, "TMP", "TMPDIR", "TEMP", "TEMPDIR")
	}
	path := searchPath(s.env)
	s.resolve = shell.Cached(path, s.resolver.Resolve)
	s.external = sync.OnceValues(func() (externalShell, error) {
		separator := string(filepath.ListSeparator)
		links, err := s.resolver.Link(r.scratch, path)
		dirs := append(slices.Clone(r.Options.SearchPath), r.call.Getenv("PATH"))
		bash := shell.LookPath("bash", "", strings.Join(dirs, separator))
		return externalShell{bash, withVariables(s.env, links+separator+path, "PATH")}, err
	})
	stored, _ := r.settings.LoadOrStore(t.Config, s)
	return stored.(*settings)
}

// withVariables returns a copy of an environment in which all the named variables have one value.
func withVariables(env []string, value string, names ...string) []string {
	env = slices.DeleteFunc(slices.Clone(env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(names, name)
	})
	for _, name := range names {
		env = append(env, name+"="+value)
	}
	slices.Sort(env)
	return slices.Clip(env)
}

// timeout returns the time limit for each attempt at a test, or zero.
func (r *Runner) timeout(t *config.Test) time.Duration {
	switch {
	case r.Options.Timeout != nil:
		return Seconds(*r.Options.Timeout)
	case t.Suite.Native:
		return t.Config.Timeout
	}
	return r.Found.Timeout
}

// Seconds returns a duration that cannot overflow.
func Seconds(n int) time.Duration {
	const longest = 1 << 30 // far enough from overflow, and over thirty years
	return time.Duration(min(n, longest)) * time.Second
}

// Reasons for which a run stops early.
var (
	errMaxFailures = errors.New("reached maximum number of test failures")
	errMaxTime     = errors.New("reached timeout")
)

// RunAll runs tests on a pool of workers, and passes each result to finish, one at a time.
// If it stops early it returns the cause, and a test that was cut short has no result.
func (r *Runner) RunAll(ctx context.Context, tests []*config.Test, workers int, finish func(*report.Result)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if r.Options.MaxTime > 0 {
		defer time.AfterFunc(Seconds(r.Options.MaxTime), func() { stop(errMaxTime) }).Stop()
	}
	var mu sync.Mutex
	failures := 0
	// next hands in a worker's result, if it has one, and returns the worker's next test.
	next := func(done *report.Result) (t *config.Test) {
		mu.Lock()
		defer mu.Unlock()
		if done != nil && (ctx.Err() == nil || done.Diff != "") { // no file changes without a word
			finish(done)
			if done.Code.Failure {
				failures++
				if failures == r.Options.MaxFailures {
					stop(errMaxFailures)
				}
			}
		}
		if ctx.Err() == nil && len(tests) > 0 {
			t, tests = tests[0], tests[1:]
		}
		return t
	}
	var pool sync.WaitGroup
	for lane := range workers {
		pool.Go(func() {
			for t := next(nil); t != nil; {
				result := r.RunTest(ctx, t).Result // a copy, which lets go of the commands' output
				result.Worker = lane + 1
				t = next(&result)
			}
		})
	}
	pool.Wait()
	return context.Cause(ctx)
}

// withoutRepeats keeps one of each test that several paths lead to. Copies would share their %t.
func withoutRepeats(tests []*config.Test) []*config.Test {
	type identity struct {
		suite *config.Suite
		path  string
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(tests, func(t *config.Test) bool {
		repeated := seen[identity{t.Suite, t.Path}]
		seen[identity{t.Suite, t.Path}] = true
		return repeated
	})
}

func (r *Runner) resolverFor(t *config.Test) *programs.Resolver {
	pins := programs.Pins{}
	maps.Copy(pins, t.Config.Tools)
	for name := range r.tools.Own {
		pins[name] = programs.Builtin
	}
	maps.Copy(pins, r.Options.Pins)
	return programs.NewResolver(r.tools, pins, t.Suite.Native, &r.used)
}

// Used returns the files of the programs that the tests have called so far, and a description of
// each compiler among them.
func (r *Runner) Used() (files, compilers []string) { return r.used.Lists() }
