package config

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/python"
)

// ErrReported means that a configuration failed and has said why on [Options.Stderr].
var ErrReported = errors.New("the configuration failed")

// Discover finds the tests at or under each path. Finding none is not an error. An error other
// than [ErrReported] is for the caller to print as it is; lit's exit status for both is 2.
func Discover(ctx context.Context, paths []string, opts Options) (*Discovery, error) {
	complete, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	f := finder{
		Discovery: &Discovery{PerTestCoverage: opts.PerTestCoverage},
		opts:      complete,
		suites:    map[string]*Suite{},
		bare:      map[string]*Suite{},
		configs:   map[location]*Config{},
		walking:   map[*Suite][]fs.FileInfo{},
		programs:  map[string]bool{},
	}
	if err := f.findAll(ctx, paths); err != nil {
		_ = f.Close() // the first error is the one that matters
		return nil, err
	}
	return f.Discovery, nil
}

// finder is the state of one discovery.
type finder struct {
	*Discovery
	opts *Options

	suites   map[string]*Suite // by the real path of the directory that holds the configuration
	bare     map[string]*Suite // those without a configuration, by root
	configs  map[location]*Config
	walking  map[*Suite][]fs.FileInfo // the directories being searched, so that a loop of links ends
	programs map[string]bool          // the GoogleTest programs found so far

	testsBefore int      // how many tests the earlier paths gave
	suffixes    []string // those that the current path was searched for, until it gave a test
}

// location is a path in a suite.
type location struct {
	suite *Suite
	path  string // with forward slashes; empty at the root
}

func (l location) source() string { return join(l.suite.SourceRoot, l.path) }

func (l location) child(name string) location { return location{l.suite, child(l.path, name)} }

func (l location) parent() location {
	dir, _ := path.Split(l.path)
	return location{l.suite, strings.TrimSuffix(dir, "/")}
}

func (f *finder) findAll(ctx context.Context, paths []string) error {
	for _, input := range paths {
		f.testsBefore, f.suffixes = len(f.Tests), nil
		if err := f.find(ctx, input); err != nil {
			return err
		}
		if len(f.Tests) == f.testsBefore {
			f.warn("input %s contained no tests", python.Repr(input))
			f.noteSuffixes()
		}
	}
	return f.readSettings(ctx)
}

// noteSuffixes says which files would have been tests, except where the output must be lit's.
func (f *finder) noteSuffixes() {
	if len(f.suffixes) > 0 && !f.opts.NeedConfig && f.opts.DiagnosticLevel == "note" {
		f.say("note", "it has no file with one of the suffixes %s", strings.Join(f.suffixes, " "))
	}
}

func (f *finder) warn(format string, args ...any) {
	f.Warnings++
	if f.opts.DiagnosticLevel != "error" {
		f.say("warning", format, args...)
	}
}

func (f *finder) say(kind, format string, args ...any) {
	_, _ = fmt.Fprintf(f.opts.Stderr, "%s: %s: %s\n", f.opts.Program, kind, fmt.Sprintf(format, args...))
}

// find adds the tests of one path from the command line.
func (f *finder) find(ctx context.Context, input string) error {
	at, err := f.locate(ctx, absolute(f.opts.Dir, input))
	if err != nil {
		return err
	}
	if at.suite == nil {
		f.warn("unable to find test suite for %s", python.Repr(input))
		return nil
	}
	if err := f.traceInput(ctx, input, at); err != nil {
		return err
	}
	f.Searched = append(f.Searched, at.source())
	info, err := os.Stat(at.source())
	switch {
	case err != nil && at.suite.Native:
		// To lit this is a warning, so a misspelt path beside a good one leaves the run green.
		return fmt.Errorf("%s: error: %s: %w", f.opts.Program, input, errors.Unwrap(err))
	case err != nil:
		return nil
	case info.IsDir():
		return f.walk(ctx, at)
	}
	return f.addFile(ctx, at)
}

// traceInput tells --debug where a path from the command line led.
func (f *finder) traceInput(ctx context.Context, input string, at location) error {
	switch {
	case !f.opts.Debug:
	case at.suite.Native:
		f.say("debug", "resolved input %s to %s::%s", python.Repr(input), python.Repr(at.suite.Name), python.Repr(at.path))
	default:
		return f.python.call(ctx, "resolved", object{"argument": input, "suite": at.suite.Name, "path": at.path}, nil, nil)
	}
	return nil
}

// locate finds the suite that an absolute path is in.
func (f *finder) locate(ctx context.Context, target string) (location, error) {
	var root string
	for dir := target; ; dir = filepath.Dir(dir) {
		if suite, err := f.suiteAt(ctx, dir); suite != nil || err != nil {
			return location{suite, relative(dir, target)}, err
		}
		if root == "" && python.IsDir(dir) {
			root = dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if f.opts.NeedConfig {
		return location{}, nil
	}
	if f.bare[root] == nil {
		f.bare[root] = f.nativeSuite(root)
		if err := f.applyOverrides(f.bare[root]); err != nil {
			return location{}, err
		}
	}
	return location{f.bare[root], relative(root, target)}, nil
}

// suiteFile returns the file in dir that can start a suite, or "".
func (f *finder) suiteFile(dir string) string {
	prefix := f.opts.ConfigPrefix
	return f.firstFile(dir, nativeFile, prefix+".site.cfg.py", prefix+".site.cfg", prefix+".cfg.py", prefix+".cfg")
}

// suiteAt returns the suite whose configuration is in dir, or nil if none starts there.
func (f *finder) suiteAt(ctx context.Context, dir string) (suite *Suite, err error) {
	file := f.suiteFile(dir)
	if file == "" {
		return nil, nil
	}
	key := python.RealPath(dir)
	if suite, ok := f.suites[key]; ok {
		return suite, nil
	}
	if filepath.Base(file) == nativeFile {
		suite, err = f.loadNativeSuite(file)
	} else {
		suite, err = f.loadLitSuite(ctx, file)
	}
	if err == nil {
		err = f.applyOverrides(suite)
	}
	f.suites[key] = suite
	return suite, err
}

// configAt returns the configuration of a directory.
func (f *finder) configAt(ctx context.Context, dir location) (*Config, error) {
	config, ok := f.configs[dir]
	if ok {
		return config, nil
	}
	var err error
	config = dir.suite.Config
	if dir.path != "" {
		if config, err = f.configAt(ctx, dir.parent()); err != nil {
			return nil, err
		}
	}
	if !dir.suite.Native {
		prefix := f.opts.ConfigPrefix
		if file := f.firstFile(dir.source(), prefix+".local.cfg.py", prefix+".local.cfg"); file != "" {
			config, err = f.loadLitLocal(ctx, file, config)
		}
	} else if file := f.firstFile(dir.source(), nativeFile); file != "" && dir.path != "" {
		config, err = f.loadNativeLocal(file, config)
	}
	f.configs[dir] = config
	return config, err
}

// addFile adds the tests of a file that was named on the command line.
func (f *finder) addFile(ctx context.Context, file location) error {
	config, err := f.configAt(ctx, file.parent())
	switch {
	case err != nil:
		return err
	case config.Format == Python:
		return f.addPythonTests(ctx, file, config, false)
	case config.Format == GoogleTest:
		return f.addGoogleTest(ctx, file, config)
	case file.suite.Native, config.Format == NoFormat, config.standalone, config.selects(path.Base(file.path)):
		return f.add(ctx, &Test{Suite: file.suite, Config: config, Path: file.path})
	}
	return nil
}

func (f *finder) add(ctx context.Context, t *Test) error {
	f.Tests = append(f.Tests, t)
	t.Group = t.Config.group
	if t.Config.groupByTest {
		return f.python.call(ctx, "group", location{t.Suite, t.Path}.request(t.Config), &t.Group, nil)
	}
	return nil
}

// selects reports whether a file of this name is a test.
func (c *Config) selects(name string) bool {
	return !strings.HasPrefix(name, ".") && !slices.Contains(c.Excludes, name) && hasAny(name, c.Suffixes, strings.HasSuffix)
}

// walk adds the tests in a directory and under it.
func (f *finder) walk(ctx context.Context, dir location) error {
	above := f.walking[dir.suite]
	info, _ := os.Stat(dir.source()) // listing it reports the error
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil
	}
	f.walking[dir.suite] = append(above, info)
	defer func() { f.walking[dir.suite] = above }()

	config, err := f.configAt(ctx, dir)
	if err != nil {
		return err
	}
	if config.standalone {
		if len(config.Suffixes)+len(config.Excludes) > 0 {
			f.warn("standalone_tests set in LIT config but suffixes or excludes are also set")
		}
		return nil
	}
	files, subdirs, err := list(dir.source())
	if err != nil {
		return fmt.Errorf("%s: error: %w", f.opts.Program, err)
	}
	if err := f.addDirectory(ctx, dir, config, files); err != nil {
		return err
	}
	for _, name := range subdirs {
		if name == "Output" || name == ".git" || name == ".svn" || slices.Contains(config.Excludes, name) ||
			dir.suite.Native && strings.HasPrefix(name, ".") {
			continue
		}
		if err := f.descend(ctx, dir.child(name)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// addDirectory adds the tests that the format finds in one directory.
func (f *finder) addDirectory(ctx context.Context, dir location, config *Config, files []string) error {
	switch config.Format {
	case Python:
		return f.addPythonTests(ctx, dir, config, true)
	case GoogleTest:
		return f.addGoogleTests(ctx, dir, config)
	case ShTest:
		if len(f.Tests) == f.testsBefore {
			f.suffixes = union(f.suffixes, config.Suffixes)
		}
		for _, name := range files {
			if !config.selects(name) {
				continue
			}
			if err := f.add(ctx, &Test{Suite: dir.suite, Config: config, Path: child(dir.path, name)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// descend walks a subdirectory, which may start a suite of its own.
func (f *finder) descend(ctx context.Context, dir location) (err error) {
	// A site configuration is in the build tree, and comes before the one among the sources.
	var nested *Suite
	if !dir.suite.Native {
		nested, err = f.suiteAt(ctx, join(dir.suite.ExecRoot, dir.path))
	}
	if nested == nil && err == nil {
		nested, err = f.suiteAt(ctx, dir.source())
	}
	switch {
	case err != nil:
		return err
	case nested == nil:
		return f.walk(ctx, dir)
	case nested == dir.suite: // its build tree lies inside its sources
		return nil
	}
	before := len(f.Tests)
	f.Searched = append(f.Searched, nested.SourceRoot)
	if python.IsDir(nested.SourceRoot) {
		err = f.walk(ctx, location{suite: nested})
	}
	if len(f.Tests) == before && err == nil {
		f.warn("test suite %s contained no tests", python.Repr(nested.Name))
	}
	return err
}

func hasAny(name string, parts []string, has func(name, part string) bool) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return has(name, part) })
}
