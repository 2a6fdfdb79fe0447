package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// A Suite is the tests that a caller in Go has asked for, ready to run. The caller closes it.
// It reads none of lit's or Bazel's variables, which are addressed to whatever runs the caller.
type Suite struct {
	*run.Runner
	Selected []*config.Test // those that the flags choose

	session  session
	messages strings.Builder
	start    time.Time

	mu      sync.Mutex
	results []*report.Result // kept only for the report files
}

// OpenFile finds the test in one file.
func OpenFile(ctx context.Context, tools programs.Tools, file string, flags []string) (*Suite, error) {
	if err := refuseOtherFlags(&tool.Call{}, flags, oneTestFlags, "on a single test"); err != nil {
		return nil, err
	}
	s, err := open(ctx, tools, file, flags, "", config.Overrides{})
	if err == nil && len(s.Selected) != 1 {
		return nil, errors.Join(fmt.Errorf("%s holds %d tests, not one", file, len(s.Selected)), s.Close())
	}
	return s, err
}

// OpenForGoTest finds the tests in a directory. Native ones write under tempDir.
func OpenForGoTest(ctx context.Context, tools programs.Tools, dir string, flags []string, tempDir string, overrides config.Overrides) (*Suite, error) {
	const where = "under go test, whose own flags say how to schedule and show subtests"
	if err := refuseOtherFlags(&tool.Call{}, flags, goTestFlags, where); err != nil {
		return nil, err
	}
	return open(ctx, tools, dir, flags, tempDir, overrides)
}

func open(ctx context.Context, tools programs.Tools, path string, flags []string, tempDir string, overrides config.Overrides) (*Suite, error) {
	s, o := &Suite{start: time.Now()}, defaultOptions()
	call := &tool.Call{Name: "mlirtest", Env: os.Environ(), Stdout: &s.messages, Stderr: &s.messages}
	err := o.parse(call, o.flags(call), append(slices.Clip(flags), "--", filepath.Clean(path)))
	if err != nil {
		return nil, err
	}
	o.TempDir, o.Overrides = tempDir, overrides
	if s.Runner, err = run.New(ctx, tools, call, &o.Options); err != nil {
		return nil, fmt.Errorf("%s%w", s.messages.String(), err)
	}
	s.session = session{call: call, options: o, runner: s.Runner}
	s.Selected = o.filtered(s.Found.Tests)
	switch {
	case len(s.Found.Tests) == 0:
		err = fmt.Errorf("%sno tests found in %s", s.messages.String(), path)
	case len(s.Selected) == 0 && !o.allowEmpty:
		err = fmt.Errorf("the filters match none of the %d tests in %s", len(s.Found.Tests), path)
	}
	if err != nil {
		return nil, errors.Join(err, s.Runner.Close())
	}
	if o.Shards > 0 {
		s.Selected, _ = o.sharded(s.Selected)
	}
	if o.maxTests > 0 {
		s.Selected = s.Selected[:min(o.maxTests, len(s.Selected))]
	}
	return s, nil
}

// Messages returns what the configurations and the discovery have printed. Call it after Close.
func (s *Suite) Messages() string { return s.messages.String() }

// WritesReports reports whether the flags ask for a report file.
func (s *Suite) WritesReports() bool {
	o := s.session.options
	return cmp.Or(o.jsonFile, o.xunitFile, o.resultDBFile, o.traceFile) != ""
}

// RunTest runs one test. It is safe for concurrent use.
func (s *Suite) RunTest(ctx context.Context, t *config.Test) *outcome.Result {
	result := s.Runner.RunTest(ctx, t)
	if s.WritesReports() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.results = append(s.results, new(result.Result))
	}
	return result
}

// Close ends the runner, and writes the reports on the tests that have run.
func (s *Suite) Close() error {
	err := s.Runner.Close()
	said := s.messages.Len()
	if !s.session.writeReports(report.Run{Results: withCases(s.results), Elapsed: time.Since(s.start), Codes: s.Found.Codes}) {
		err = errors.Join(err, errors.New(strings.TrimSpace(s.messages.String()[said:])))
	}
	return err
}
