// Package pipelines has the passes that are sequences of other passes.
package pipelines

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// step is one pass of a sequence.
type step struct {
	pass    *pass.Def
	options string
	when    condition // nil if it always runs
}

// A condition picks the operations that a pass works on. Without one of them the pass is skipped.
type condition func(*ir.OpDef) bool

// inDialect picks the operations of these dialects.
func inDialect(names ...string) condition {
	return func(def *ir.OpDef) bool { return def.Dialect() != nil && slices.Contains(names, def.Dialect().Name) }
}

// oneOf picks these operations.
func oneOf(defs ...*ir.OpDef) condition {
	return func(def *ir.OpDef) bool { return slices.Contains(defs, def) }
}

// runSteps runs each step that has something to do.
func runSteps(r *pass.Run, root *ir.Op, steps []step) error {
	var present []*ir.OpDef // nil once a pass has made it stale
	for _, s := range steps {
		if s.when != nil {
			if present == nil {
				present = definitionsIn(root)
			}
			if !slices.ContainsFunc(present, s.when) {
				continue
			}
		}
		pipeline := &pass.Pipeline{Anchor: root.Name()}
		if err := pipeline.Add(nil, s.pass, s.options); err != nil {
			return err
		}
		if err := r.RunUnverified(pipeline, root); err != nil {
			return err
		}
		present = nil
	}
	return nil
}

// definitionsIn returns the definition of each kind of operation within root.
func definitionsIn(root *ir.Op) (defs []*ir.OpDef) {
	seen := map[*ir.OpDef]bool{}
	for op := range root.All() {
		if !seen[op.Def] {
			seen[op.Def] = true
			defs = append(defs, op.Def)
		}
	}
	return defs
}
