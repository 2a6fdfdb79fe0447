package driver

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/source"
)

// reproducerGroup is the external resource that says how to run a file's passes again.
const reproducerGroup = "mlir_reproducer"

// takeReproducer removes a file's reproducer resource, applies it to config, and returns its pipeline.
func takeReproducer(file *syntax.File, passes pass.Registry, config *pass.Config) (*pass.Pipeline, error) {
	pipeline := &pass.Pipeline{Anchor: file.Op.Name()}
	i := slices.IndexFunc(file.Resources, isReproducer)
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

// reproducerFlags ask for a file that --run-reproducer can run.
type reproducerFlags struct {
	always, onFailure string // the files' names
	local             bool
}

func (f *reproducerFlags) declare(set *llvmflag.Set) {
	set.String(&f.always, "mlir-generate-reproducer", "Write the input and the pipeline to this file").Meta = "filename"
	set.String(&f.onFailure, "mlir-pass-pipeline-crash-reproducer", "Write them to this file if a pass fails or crashes").Meta = "filename"
	set.Bool(&f.local, "mlir-pass-pipeline-local-reproducer", "Write only the pass that failed, and the IR that it was given")
}

// reproducer returns the text of a file as it is now, with a pipeline to run on it.
func (p *part) reproducer(file *syntax.File, pipeline string) []byte {
	options := p.print
	options.Resources = slices.DeleteFunc(slices.Clone(file.Resources), isReproducer)
	options.Resources = append(options.Resources, syntax.ResourceGroup{Name: reproducerGroup, Entries: []syntax.ResourceEntry{
		{Key: "pipeline", Value: pipeline},
		{Key: "disable_threading", Value: p.sequential},
		{Key: "verify_each", Value: p.verifyEach},
	}})
	return syntax.Print(file.Op, options)
}

// reproduceFailure returns the hook that writes a reproducer for the first pass to fail or panic.
func (p *part) reproduceFailure(file *syntax.File, pipeline *pass.Pipeline) pass.Hook {
	text, written := p.reproducer(file, pipeline.String()), false
	return func(r *pass.Run, op *ir.Op, next func() error) (err error) {
		if written || r.Outer() != nil {
			return next()
		}
		culprit := fmt.Sprintf("`%s` on %s", r.Def.DisplayName(), describeOp(op))
		if p.reproducers.local {
			steps := r.Text()
			for anchor := op; anchor != nil; anchor = anchor.Parent() {
				steps = anchor.Name() + "(" + steps + ")"
			}
			text = p.reproducer(file, steps)
		} else {
			culprit = "[" + culprit + "]"
		}
		returned := false
		defer func() { // deferred so that it also runs while a panic passes
			if returned && err == nil {
				return
			}
			written = true
			outcome := "reproducer generated at `" + p.reproducers.onFailure + "`"
			if err := source.WriteResult(p.call, p.reproducers.onFailure, text); err != nil {
				outcome = err.Error()
			}
			r.Emit(ir.Errorf(op.Loc, "Failures have been detected while processing an MLIR pass pipeline").
				Note(op.Loc, "Pipeline failed while executing %s: %s", culprit, outcome))
		}()
		err = next()
		returned = true
		return err
	}
}

func isReproducer(group syntax.ResourceGroup) bool { return group.Name == reproducerGroup }
