package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// A runner holds what the tests of one run share. It is safe for concurrent use.
type runner struct {
	host    *Host
	call    *tool.Call
	options *options
	found   *config.Discovery

	scratch  string                   // the tests' TMPDIR, removed with whatever they leave there
	groups   map[string]chan struct{} // a semaphore for each parallelism group
	settings sync.Map                 // *config.Config to *settings
	dirs     sync.Map                 // the working directories that are known to exist
	used     usage
}

// newRunner discovers the tests. The caller closes the runner.
func (h *Host) newRunner(ctx context.Context, call *tool.Call, o *options) (*runner, error) {
	found, err := config.Discover(ctx, o.paths, config.Options{
		Program: call.Name, Dir: call.Dir, Env: call.Env, Stdout: call.Stdout, Stderr: call.Stderr,
		TempDir: o.tempDir, NeedConfig: o.asLit,
		Params: o.params, ConfigPrefix: o.configPrefix, Path: o.searchPath,
		DiagnosticLevel: o.diagnosticLevel, Debug: o.debug, NoExecute: o.noExecute, Order: o.order,
		Valgrind: o.valgrind, ValgrindLeaks: o.valgrindLeak, ValgrindArgs: o.valgrindArgs,
		MaxRetries: o.retries, PerTestCoverage: o.coverage, NoGTestSharding: o.noGTestSharding,
		UpdateTests: o.updateTests, Distributed: o.shards > 0,
	})
	if err != nil {
		return nil, err
	}
	if len(o.paths) > 1 && !o.asLit {
		found.Tests = withoutRepeats(found.Tests)
	}
	r := &runner{host: h, call: call, options: o, found: found, groups: map[string]chan struct{}{}}
	for name, size := range found.Groups {
		r.groups[name] = make(chan struct{}, max(size, 1))
	}
	if r.scratch, err = os.MkdirTemp(o.tempDir, "lit-tmp-"); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: error: cannot make a temporary directory: %w", call.Name, err), found.Close())
	}
	return r, nil
}

func (r *runner) close() error { return errors.Join(r.found.Close(), robustio.RemoveAll(r.scratch)) }

// settings is what a configuration implies for its tests, worked out once.
type settings struct {
	features script.Features
	table    script.Table
	env      []string
	resolve  shell.Resolver
	external func() (externalShell, error)
}

// externalShell is how RUN lines reach bash.
type externalShell struct {
	bash string
	env  []string
}

func (r *runner) settingsFor(t *config.Test) *settings {
	if s, ok := r.settings.Load(t.Config); ok {
		return s.(*settings)
	}
	s := &settings{features: script.Features{}, env: t.Config.Environment}
	s.table = script.NewTable(slices.Concat(t.Config.ExtraSubstitutions, t.Config.Substitutions))
	for _, name := range t.Config.Features {
		s.features[name] = true
	}
	if _, keep := r.call.LookupEnv("LIT_PRESERVES_TMP"); !keep {
		s.env = withVariables(s.env, r.scratch, "TMP", "TMPDIR", "TEMP", "TEMPDIR")
	}
	path := (&tool.Call{Env: s.env}).Getenv("PATH")
	resolver := r.newResolver(t)
	s.resolve = shell.Cached(path, resolver.resolve)
	s.external = sync.OnceValues(func() (externalShell, error) {
		separator := string(filepath.ListSeparator)
		links, err := resolver.link(r.scratch, path)
		dirs := append(slices.Clone(r.options.searchPath), r.call.Getenv("PATH"))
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
func (r *runner) timeout(t *config.Test) time.Duration {
	switch {
	case r.options.timeout != nil:
		return seconds(*r.options.timeout)
	case t.Suite.Native:
		return t.Config.Timeout
	}
	return r.found.Timeout
}

func seconds(n int) time.Duration {
	const longest = 1 << 30 // far enough from overflow, and over thirty years
	return time.Duration(min(n, longest)) * time.Second
}

// Reasons for which a run stops early.
var (
	errMaxFailures = errors.New("reached maximum number of test failures")
	errMaxTime     = errors.New("reached timeout")
)

// runAll runs tests on a pool of workers, and passes each result to finish, one at a time.
// If it stops early it returns the cause, and a test that was cut short has no result.
func (r *runner) runAll(ctx context.Context, tests []*config.Test, workers int, finish func(*report.Result)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if r.options.maxTime > 0 {
		defer time.AfterFunc(seconds(r.options.maxTime), func() { stop(errMaxTime) }).Stop()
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
				if failures++; failures == r.options.maxFailures {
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
	for worker := range workers {
		pool.Go(func() {
			for t := next(nil); t != nil; {
				result := r.runTest(ctx, t).Result // a copy, which lets go of the commands' output
				result.Worker = worker + 1
				t = next(&result)
			}
		})
	}
	pool.Wait()
	return context.Cause(ctx)
}
