package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// A Suite is the tests that a caller in Go has asked for, ready to run. The caller closes it.
type Suite struct {
	*run.Runner
	Selected   []*config.Test // those that pass the filters
	AllowEmpty bool           // whether it is fine that none do
}

// Open discovers tests for a caller in Go. It reads none of lit's or Bazel's variables,
// which are addressed to whatever runs the caller.
func Open(ctx context.Context, tools programs.Tools, path string, flags []string, tempDir string) (*Suite, error) {
	var messages strings.Builder
	call := &tool.Call{Name: "mlirtest", Env: os.Environ(), Stdout: &messages, Stderr: &messages}
	o := defaultOptions()
	if err := o.parse(call, o.flags(call), append(flags[:len(flags):len(flags)], "--", filepath.Clean(path))); err != nil {
		return nil, err
	}
	o.TempDir = tempDir
	r, err := run.New(ctx, tools, call, &o.Options)
	if err != nil {
		return nil, fmt.Errorf("%s%w", messages.String(), err)
	}
	if len(r.Found.Tests) == 0 {
		return nil, errors.Join(fmt.Errorf("%sno tests found in %s", messages.String(), path), r.Close())
	}
	return &Suite{Runner: r, Selected: o.filtered(r.Found.Tests), AllowEmpty: o.allowEmpty}, nil
}
