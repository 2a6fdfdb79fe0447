package cli

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A session is one run from the command line, from discovery to the exit status.
// The wording of its messages is lit's, which scripts look for.
type session struct {
	call    *tool.Call
	options *options
	watcher *watcher // nil unless this is a round of --watch

	runner   *run.Runner
	past     history
	warnings int
}

func (s *session) errorf(format string, args ...any) { printf(s.call.Stderr, format+"\n", args...) }

func (s *session) note(format string, args ...any) {
	if s.options.DiagnosticLevel == "note" {
		s.errorf("%s: note: "+format, append([]any{s.call.Name}, args...)...)
	}
}

func (s *session) warn(what string, err error) {
	if err == nil {
		return
	}
	s.warnings++
	if s.options.DiagnosticLevel != "error" {
		s.errorf("%s: warning: %s: %v", s.call.Name, what, err)
	}
}

func (s *session) run(ctx context.Context, tools programs.Tools) int {
	var err error
	if s.runner, err = run.New(ctx, tools, s.call, &s.options.Options); err != nil {
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if !errors.Is(err, config.ErrReported) {
			s.errorf("%s", strings.TrimSuffix(err.Error(), "\n"))
		}
		s.noteFlagsAmongPaths()
		return exitUsage
	}
	if s.runner.Found.Warnings > 0 { // which is all that a missing path gets in a lit suite
		s.noteFlagsAmongPaths()
	}
	defer func() { s.warn("Failed to clean up", s.runner.Close()) }()
	s.past = history{}
	tests := s.runner.Found.Tests
	if s.watcher != nil {
		s.watcher.discovered(s.runner.Found)
	}
	if len(tests) == 0 {
		s.errorf("error: did not discover any tests for provided path(s)")
		return exitUsage
	}
	if s.list(tests) {
		return 0
	}
	if s.options.inspection != nil {
		return s.inspect(ctx, s.options.filtered(tests))
	}
	s.noteTimeout()
	selected, status := s.choose(tests)
	if len(selected) == 0 {
		// CI looks for a report from every job that succeeds.
		if status == 0 && !s.writeReports(report.Run{}) {
			return exitUsage
		}
		return status
	}
	if s.watcher != nil {
		selected = s.watcher.narrow(selected)
		if len(selected) == 0 {
			return 0
		}
		tests = selected // the others are not counted as excluded
	}
	s.prepareCache(selected)
	return s.execute(ctx, tests, selected)
}

// list answers the flags that only ask what there is, and reports whether one was given.
func (s *session) list(tests []*config.Test) bool {
	o := s.options
	if o.showSuites {
		printf(s.call.Stdout, "%s", report.ListSuites(tests))
	}
	if o.showTests {
		printf(s.call.Stdout, "%s", report.ListTests(tests))
	}
	if o.showFeatures && !o.showSuites && !o.showTests {
		printf(s.call.Stdout, "%s\n", strings.Join(usedFeatures(tests), " "))
	}
	return o.showSuites || o.showTests || o.showFeatures
}

// usedFeatures passes over files that it cannot parse: running them says what is wrong.
func usedFeatures(tests []*config.Test) []string {
	used := map[string]bool{}
	for _, t := range tests {
		text, _ := source.ReadFile(t.SourcePath())
		if parsed, _ := script.Parse(text); parsed != nil {
			for _, name := range parsed.UsedFeatures() {
				used[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

func (s *session) noteTimeout() {
	forced, configured := s.options.Timeout, s.runner.Found.Timeout
	if forced != nil && run.Seconds(*forced) != configured && (s.options.AsLit || configured != 0) {
		s.note("The test suite configuration requested an individual test timeout of %v seconds but a timeout of %d seconds "+
			"was requested on the command line. Forcing timeout to be %[3]d seconds.", configured.Seconds(), *forced)
	}
}

// chooseSeed picks the seed of a random order, and says how to get that order again.
func (s *session) chooseSeed() {
	o := s.options
	if o.Order == "random" && !o.seedChosen {
		o.seed = uint64(rand.Uint32())
		s.note("Shuffling with --seed=%d", o.seed)
	}
}

// prepareCache tells the runner which tests failed in the last run, which need not have used the cache.
func (s *session) prepareCache(tests []*config.Test) {
	if s.runner.NoCache != nil {
		s.note("Every test will run, despite --cached: %v", s.runner.NoCache)
	} else if s.options.Cache.On {
		s.runner.FailedLastTime = map[*config.Test]bool{}
		for _, t := range tests {
			_, s.runner.FailedLastTime[t] = s.past.last(t)
		}
	}
}

// noteStarts says under -v which programs started warm.
func (s *session) noteStarts() {
	if s.options.View.Output == report.Off {
		return
	}
	for _, c := range s.runner.Starts() {
		if c.Cold == 0 {
			s.note("%s: %d warm starts", c.Path, c.Warm)
		} else {
			s.note("%s: %d warm starts, and %d cold because %s", c.Path, c.Warm, c.Cold, c.WhyCold)
		}
	}
}

// choose returns the tests to run, in order. If there are none, it says why and returns the exit status.
func (s *session) choose(tests []*config.Test) (selected []*config.Test, status int) {
	o := s.options
	selected = o.filtered(tests)
	if o.shardTimes != nil && o.shardTimes.isRecordOf(tests) {
		o.skipTimes = true // the next shard must deal from the same times
	}
	if len(selected) > 0 && o.Shards > 0 {
		var description string
		selected, description = o.sharded(selected)
		s.note("%s", description)
		if len(selected) == 0 {
			s.errorf("warning: shard does not contain any tests.  Consider decreasing the number of shards.")
			return nil, 0
		}
	}
	if len(selected) > 0 && o.onlyFailed {
		selected = slices.DeleteFunc(selected, func(t *config.Test) bool {
			_, failed := s.past.last(t)
			return !failed
		})
		if o.pathsRecalled {
			selected = oncePerFile(selected)
		}
		if len(selected) == 0 && !o.AsLit {
			printf(s.call.Stdout, "No failure is on record for these tests.\n")
			return nil, 0
		}
	}
	if len(selected) > 0 {
		s.chooseSeed()
		return o.ordered(selected, s.past), 0
	}
	return nil, s.nothingSelected()
}

// nothingSelected says that the filters leave no test, and returns the exit status for that.
func (s *session) nothingSelected() int {
	const noMatch = "error: filter did not match any tests (of %d discovered).  "
	discovered := len(s.runner.Found.Tests)
	if s.options.allowEmpty {
		s.errorf(noMatch+"Suppressing error because '--allow-empty-runs' was specified.", discovered)
		return 0
	}
	s.errorf(noMatch+"Use '--allow-empty-runs' to suppress this error.", discovered)
	return exitUsage
}

func (s *session) execute(ctx context.Context, discovered, selected []*config.Test) int {
	o := s.options
	console := report.NewPeople(s.call.Stdout, o.View)
	if o.AsLit {
		console = report.NewLit(s.call.Stdout, o.View)
	}
	workers, start := min(o.workers, len(selected)), time.Now()
	results := make(map[*config.Test]*report.Result, len(selected))
	console.Begin(selected, len(discovered), workers)
	stopped := s.runAll(ctx, selected, workers, func(r *report.Result) {
		results[r.Test] = r
		console.Finish(r)
		if s.watcher != nil {
			s.watcher.finished(r)
		}
	})
	console.End()
	interrupted := ctx.Err() != nil
	if interrupted {
		s.errorf("  interrupted by user, skipping remaining tests")
	} else if stopped != nil {
		s.errorf("warning: %v, skipping remaining tests", stopped)
	}

	run := report.Run{Elapsed: time.Since(start), Codes: s.runner.Found.Codes, Compares: o.VerifyExecution}
	_, run.Tools = s.runner.Used()
	ran := complete(results, selected, report.Skipped)
	if !o.skipTimes && !o.NoExecute {
		s.warn("Could not save test time", recordTimes(ran))
		if !o.AsLit && !o.pathsRecalled && (report.Run{Results: ran}).Failed() {
			s.warn("Could not save the paths for --failed", rememberPaths(s.call, o.Paths))
		}
	}
	run.Results = withCases(complete(results, discovered, report.Excluded))
	s.noteStarts()
	console.Summarize(run)
	if o.AsLit && !o.View.Terse { // scripts expect lit's summary to end the standard output
		printf(s.call.Stderr, "%s", report.ListWarnings(run)+o.View.DescribeComparison(run))
	}
	failed := run.Failed()
	// One shard, or one round of --watch, may well have nothing to compare.
	comparedNothing := o.VerifyExecution && run.Comparison().Compared() == 0 && !o.allowEmpty && o.Shards == 0 && s.watcher == nil
	if o.Shards > 0 { // the shards' reports get merged, and must name each test once
		run.Results = withCases(ran)
	}
	reported := s.writeReports(run)
	if n := s.warnings + s.runner.Found.Warnings; n > 0 {
		s.errorf("\n%d warning(s) in tests", n)
	}
	switch {
	case interrupted:
		return exitInterrupted
	case !reported:
		return exitUsage
	case failed && o.ignoreFail:
		s.errorf("\nExiting with status 0 instead of 1 because '--ignore-fail' was specified.")
	case failed:
		return exitFailed
	case comparedNothing:
		s.errorf("error: --verify-execution compared no function; -v says why, and --allow-empty-runs accepts that")
		return exitUsage
	}
	return 0
}

// complete returns the tests' results, first giving this code to any test that has none.
func complete(results map[*config.Test]*report.Result, tests []*config.Test, code config.Code) []*report.Result {
	list := make([]*report.Result, len(tests))
	for i, t := range tests {
		if results[t] == nil {
			results[t] = &report.Result{Test: t, Result: config.Result{Code: code}}
		}
		list[i] = results[t]
	}
	return list
}

// withCases puts the cases of each GoogleTest shard in the shard's place.
func withCases(results []*report.Result) []*report.Result {
	all := make([]*report.Result, 0, len(results))
	for _, r := range results {
		start := r.Start
		for _, c := range r.Cases {
			all = append(all, &report.Result{Test: c.Test, Result: c.Result, Start: start, Worker: r.Worker})
			start = start.Add(c.Result.Elapsed)
		}
		if !r.Replaced && (r.Code != report.Excluded || r.Test.Config.Format != config.GoogleTest) {
			all = append(all, r)
		}
	}
	return all
}
