package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// Overrides are the settings that harness.Params gives. They refine the root of each native suite,
// as a further mlirtest.toml would.
type Overrides struct {
	Suffixes      []string
	Env           []string        // KEY=value pairs
	Features      map[string]bool // whether each is available
	Substitutions map[string]string
}

const overridesName = "harness.Params"

func (o *Overrides) isEmpty() bool {
	return len(o.Suffixes)+len(o.Env)+len(o.Features)+len(o.Substitutions) == 0
}

// applyOverrides refines the configuration of a suite that has just been loaded.
func (f *finder) applyOverrides(suite *Suite) error {
	o := &f.opts.Overrides
	if suite == nil || o.isEmpty() {
		return nil
	}
	if !suite.Native {
		return fmt.Errorf("%s: error: %s cannot set the suffixes, environment, features or substitutions of a lit suite; "+
			"set them in this file", suite.File, overridesName)
	}
	file := &settingsFile{Substitutions: o.Substitutions, text: &source.File{Name: filepath.Join(suite.SourceRoot, overridesName)}}
	if len(o.Suffixes) > 0 {
		file.Suffixes = o.Suffixes
	}
	for name, available := range o.Features {
		file.Features.Known = append(file.Features.Known, name)
		if available {
			file.Features.Available = append(file.Features.Available, name)
		}
	}
	// The longest name is replaced first, so that %cc does not take the start of %ccflags.
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(o.Substitutions), longestFirst) {
		file.keys = append(file.keys, key{path: []string{"substitutions", name}})
	}
	config, err := file.refine(suite.Config, f.opts)
	if err != nil {
		return err
	}
	config.Features = slices.DeleteFunc(config.Features, func(name string) bool {
		available, named := o.Features[name]
		return named && !available
	})
	if config.Environment, err = WithVariables(config.Environment, o.Env); err != nil {
		return fmt.Errorf("%s: error: %w", overridesName, err)
	}
	suite.Config = config
	return nil
}

// WithVariables returns a [Config.Environment] with more KEY=value pairs. The last one for a key wins.
func WithVariables(environment, pairs []string) ([]string, error) {
	for _, pair := range pairs {
		if !strings.Contains(pair, "=") {
			return nil, fmt.Errorf("the variable %q is not written as KEY=value", pair)
		}
	}
	return parseEnvironment(slices.Concat(environment, pairs)).pairs(), nil
}
