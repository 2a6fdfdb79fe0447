package tools

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// reproducerGroup is the external resource that says how to run a file's passes again.
const reproducerGroup = "mlir_reproducer"

// takeReproducer removes a file's reproducer resource, applies it to config, and returns its pipeline.
func takeReproducer(file *syntax.File, passes pass.Registry, config *pass.Config) (*pass.Pipeline, error) {
	pipeline := &pass.Pipeline{Anchor: file.Op.Name()}
	i := slices.IndexFunc(file.Resources, func(g ir.ResourceGroup) bool { return g.Name == reproducerGroup })
	if i < 0 {
		return pipeline, nil
	}
	entries := file.Resources[i].Entries
	file.Resources = slices.Delete(file.Resources, i, i+1)
	for _, entry := range entries {
		text, isText := entry.Value.(string)
		on, isBool := entry.Value.(bool)
		var err error
		switch {
		case entry.Key == "pipeline" && isText:
			pipeline, err = passes.Parse(text)
		case entry.Key == "disable_threading" && isBool:
			config.Sequential = config.Sequential || on
		case entry.Key == "verify_each" && isBool:
			config.NoVerify = !on
		case entry.Key == "pipeline":
			err = fmt.Errorf("expected string value for key '%s'", entry.Key)
		case entry.Key == "disable_threading" || entry.Key == "verify_each":
			err = fmt.Errorf("expected 'true' or 'false' value for key '%s'", entry.Key)
		default:
			err = fmt.Errorf("unknown '%s' resource key '%s'", reproducerGroup, entry.Key)
		}
		if err != nil {
			return nil, err
		}
	}
	return pipeline, nil
}
