package config

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
)

const (
	nativeFile = "mlirtest.toml"
	configDir  = "%{config-dir}" // in a value of that file, the directory that holds it
)

// nativeSuite returns a suite at root with the default settings.
func (f *finder) nativeSuite(root string) *Suite {
	root = python.RealPath(root)
	temp := f.opts.TempDir
	if temp == "" {
		temp = CacheDir()
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(root))
	return &Suite{
		Name:       filepath.Base(root),
		SourceRoot: root,
		ExecRoot:   filepath.Join(absolute(f.opts.Dir, temp), fmt.Sprintf("%08x", hash.Sum32())),
		Native:     true,
		Config: &Config{
			Suffixes:       []string{".ll", ".mlir", ".test"},
			Excludes:       []string{"Inputs"},
			Features:       []string{"system-" + runtime.GOOS},
			Environment:    f.opts.defaultEnvironment().pairs(),
			RecursionLimit: -1,
			Pipefail:       true,
			Retries:        f.opts.MaxRetries,
			Timeout:        time.Minute,
		},
		opts: f.opts,
	}
}

// CacheDir returns where native suites write, and passes are kept. It outlives the run, so that a failed command can be
// repeated and timings are kept. Containers and package builds often have no home to write in.
func CacheDir() string {
	if cache, err := os.UserCacheDir(); err == nil {
		if dir := filepath.Join(cache, "mlirtest"); os.MkdirAll(dir, 0o777) == nil {
			return dir
		}
	}
	return filepath.Join(os.TempDir(), fmt.Sprintf("mlirtest-%d", os.Getuid()))
}

// loadNativeSuite returns the suite that a mlirtest.toml starts. It returns nil for one that has
// no name and lies in another native suite, since that only refines its directory.
func (f *finder) loadNativeSuite(path string) (*Suite, error) {
	file, err := readSettingsFile(path)
	if err != nil {
		return nil, err
	}
	root := filepath.Dir(path)
	if file.Name == "" && filepath.Base(f.suiteFileAbove(root)) == nativeFile {
		return nil, nil
	}
	suite := f.nativeSuite(root)
	suite.Name, suite.File = cmp.Or(file.Name, suite.Name), path
	suite.Config, err = file.refine(suite.Config, f.opts)
	return suite, err
}

func (f *finder) suiteFileAbove(dir string) (file string) {
	for file == "" && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		file = f.suiteFile(dir)
	}
	return file
}

func (f *finder) loadNativeLocal(path string, parent *Config) (*Config, error) {
	file, err := readSettingsFile(path)
	if err != nil {
		return nil, err
	}
	return file.refine(parent, f.opts)
}

// refine returns the configuration that the file makes of its parent's.
func (s *settingsFile) refine(parent *Config, opts *Options) (*Config, error) {
	c := *parent
	c.Unsupported = c.Unsupported || s.Unsupported
	c.Features = union(c.Features, s.Features.Available)
	c.KnownFeatures = union(c.KnownFeatures, s.Features.Known)
	if s.Suffixes != nil {
		c.Suffixes = s.Suffixes
	}
	if s.Excludes != nil {
		c.Excludes = s.Excludes
	}
	if s.Timeout != nil {
		c.Timeout = time.Duration(*s.Timeout) * time.Second
	}

	dir := filepath.Dir(s.text.Name)
	env := parseEnvironment(c.Environment)
	for _, name := range s.Inherit {
		if value := opts.getenv(name); value != "" {
			env[name] = value
		}
	}
	for name, value := range s.Environment {
		env[name] = strings.ReplaceAll(value, configDir, dir)
	}
	var dirs []string
	for _, entry := range s.Path {
		dirs = append(dirs, absolute(dir, entry))
	}
	env["PATH"] = searchPath(dirs, env["PATH"])
	c.Environment = env.pairs()

	c.Tools = map[string]string{}
	maps.Copy(c.Tools, parent.Tools)
	for name, program := range s.Tools {
		if strings.Contains(filepath.ToSlash(program), "/") {
			program = absolute(dir, program)
		}
		c.Tools[name] = program
	}

	var err error
	c.Substitutions, err = s.substitutions(parent.Substitutions, dir)
	return &c, err
}

// substitutions puts the file's own, in its order, before the inherited ones, which they may
// therefore use. One that has an inherited name takes that one's place.
func (s *settingsFile) substitutions(inherited []script.Substitution, dir string) ([]script.Substitution, error) {
	inherited = slices.Clone(inherited)
	var own []script.Substitution
	for _, key := range s.keysOf("substitutions") {
		name := key.path[1]
		if name == "" {
			return nil, s.errorAt(key, "a substitution needs a name")
		}
		rule := script.Substitution{
			Pattern:     literalPattern(name),
			Replacement: strings.ReplaceAll(s.Substitutions[name], configDir, python.ShellQuote(dir)),
		}
		if i := slices.IndexFunc(inherited, func(r script.Substitution) bool { return r.Pattern == rule.Pattern }); i >= 0 {
			inherited[i] = rule
			continue
		}
		for _, earlier := range own {
			if strings.Contains(rule.Pattern, earlier.Pattern) {
				return nil, s.errorAt(key, "%q can never match, because %s is replaced first; move it above that one",
					name, earlier.Pattern)
			}
		}
		for _, later := range inherited {
			if strings.Contains(later.Pattern, rule.Pattern) {
				return nil, s.errorAt(key, "%q would break the inherited substitution %s; give it another name",
					name, later.Pattern)
			}
		}
		own = append(own, rule)
	}
	return append(own, inherited...), nil
}

// literalPattern returns a pattern that matches text. It leaves the braces of %{name} alone, as
// lit does, so that REDEFINE finds the substitution by its name.
func literalPattern(text string) string {
	var pattern strings.Builder
	for i, c := range text {
		if strings.ContainsRune(`\.+*?()|[]^$`, c) || c == '{' && strings.IndexAny(text[i+1:], "0123456789,") == 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteRune(c)
	}
	return pattern.String()
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
