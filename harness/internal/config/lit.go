package config

import (
	"context"
	"fmt"
	"time"

	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
)

// litConfig is a configuration as the Python child describes it.
type litConfig struct {
	Handle               int
	Name                 string
	SourceRoot, ExecRoot string // of a suite only
	Format               struct {
		Kind          string
		External      bool
		Substitutions []script.Substitution
		Preamble      []string
		GoogleTest    *googleTest
	}
	Suffixes, Excludes        []string
	Features, LimitToFeatures []string
	Unsupported, Standalone   bool
	Pipefail                  bool
	Environment               environment
	Substitutions             []script.Substitution
	RecursionLimit            *int
	Retries                   int
	Group                     string
	GroupByTest               bool
}

func (l *litConfig) config() *Config {
	formats := map[string]Format{"sh": ShTest, "googletest": GoogleTest, "python": Python, "none": NoFormat}
	c := &Config{
		Format:             formats[l.Format.Kind],
		Suffixes:           l.Suffixes,
		Excludes:           l.Excludes,
		Unsupported:        l.Unsupported,
		Features:           l.Features,
		LimitToFeatures:    l.LimitToFeatures,
		Environment:        l.Environment.pairs(),
		Substitutions:      l.Substitutions,
		RecursionLimit:     -1,
		Pipefail:           l.Pipefail,
		Retries:            l.Retries,
		ExternalShell:      l.Format.External,
		ExtraSubstitutions: l.Format.Substitutions,
		Preamble:           l.Format.Preamble,
		googleTest:         l.Format.GoogleTest,
		group:              l.Group,
		groupByTest:        l.GroupByTest,
		standalone:         l.Standalone,
		handle:             l.Handle,
	}
	if l.RecursionLimit != nil {
		c.RecursionLimit = *l.RecursionLimit
	}
	return c
}

// object is the arguments of a request, which become a Python function's keyword arguments.
type object = map[string]any

// startPython starts the child and gives it the options.
func (f *finder) startPython(ctx context.Context, file string) (err error) {
	o := f.opts
	if f.python, err = startInterpreter(o); err != nil {
		return fmt.Errorf("%s: error: %w", file, err)
	}
	params := object{}
	for name, value := range o.Params {
		params[name] = value
	}
	if len(o.ConfigMap) > 0 {
		configMap := object{}
		for from, to := range o.ConfigMap {
			configMap[python.NormCase(python.RealPath(absolute(o.Dir, from)))] = to
		}
		params["config_map"] = configMap
	}
	options := object{
		"progname": o.Program, "path": o.Path, "diagnostic_level": o.DiagnosticLevel, "debug": o.Debug,
		"useValgrind": o.Valgrind, "valgrindLeakCheck": o.ValgrindLeaks, "valgrindArgs": o.ValgrindArgs,
		"valgrindCommand": o.ValgrindCommand(), "noExecute": o.NoExecute, "order": o.Order, "params": params,
		"config_prefix": o.ConfigPrefix, "per_test_coverage": o.PerTestCoverage,
		"gtest_sharding": !o.NoGTestSharding, "update_tests": o.UpdateTests,
	}
	if o.MaxRetries > 0 {
		options["maxRetriesPerTest"] = o.MaxRetries
	}
	return f.python.call(ctx, "start", object{"environment": o.defaultEnvironment(), "options": options}, nil, nil)
}

func (f *finder) loadLitSuite(ctx context.Context, file string) (*Suite, error) {
	if f.python == nil {
		if err := f.startPython(ctx, file); err != nil {
			return nil, err
		}
	}
	var loaded litConfig
	if err := f.python.call(ctx, "load_suite", object{"file": file}, &loaded, nil); err != nil {
		return nil, err
	}
	return &Suite{
		Name: loaded.Name, File: file, SourceRoot: loaded.SourceRoot, ExecRoot: loaded.ExecRoot,
		Config: loaded.config(), opts: f.opts, python: f.python,
	}, nil
}

func (f *finder) loadLitLocal(ctx context.Context, file string, parent *Config) (*Config, error) {
	var loaded litConfig
	err := f.python.call(ctx, "load_local", object{"file": file, "parent": parent.handle}, &loaded, nil)
	return loaded.config(), err
}

// request names a location and its configuration to the child.
func (l location) request(config *Config) object {
	return object{
		"suite":  object{"handle": l.suite.Config.handle, "sourceRoot": l.suite.SourceRoot, "execRoot": l.suite.ExecRoot},
		"config": config.handle,
		"path":   l.path,
	}
}

// addPythonTests adds the tests that a suite's own format finds in a directory or a file.
func (f *finder) addPythonTests(ctx context.Context, at location, config *Config, directory bool) error {
	request := at.request(config)
	request["directory"] = directory
	var tests []struct {
		Handle     int
		Path, File string
	}
	if err := f.python.call(ctx, "list_tests", request, &tests, nil); err != nil {
		return err
	}
	for _, t := range tests {
		if err := f.add(ctx, &Test{Suite: at.suite, Config: config, Path: t.Path, file: t.File, handle: t.Handle}); err != nil {
			return err
		}
	}
	return nil
}

// readSettings takes over what the configurations have set in lit_config.
func (f *finder) readSettings(ctx context.Context) error {
	if f.python == nil {
		return nil
	}
	var settings struct {
		Timeout, Warnings, Errors int
		Groups                    map[string]int
		PerTestCoverage           bool
		Codes                     []Code
		Files                     []string
	}
	if err := f.python.call(ctx, "settings", nil, &settings, nil); err != nil {
		return err
	}
	if settings.Errors > 0 {
		_, _ = fmt.Fprintf(f.opts.Stderr, "%d errors, exiting.\n", settings.Errors)
		return ErrReported
	}
	f.Timeout = time.Duration(settings.Timeout) * time.Second
	f.Groups, f.PerTestCoverage, f.Codes = settings.Groups, settings.PerTestCoverage, settings.Codes
	f.Warnings += settings.Warnings
	f.ConfigFiles = append(f.ConfigFiles, settings.Files...)
	return nil
}
