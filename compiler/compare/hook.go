package compare

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Hook returns what --verify-execution adds to a sequential pipeline on the module. After each pass it
// compares the module with what it is now, and fails the pass if they differ. Otherwise it gives
// passed the report on the functions that the pass could have changed.
func Hook(module *ir.Op, options Options, passed func(Report)) pass.Hook {
	r := New(module, options)
	var after *program
	return func(run *pass.Run, op *ir.Op, next func() error) error {
		if err := next(); err != nil {
			return err
		}
		if width := run.IndexWidth(); width != 0 && (r.options.IndexWidth == 0 || width < r.options.IndexWidth) {
			r.SetIndexWidth(width)
		}
		r.options.CopiedResults = r.options.CopiedResults || run.Def.CopiesResults
		if run.Outer() != nil {
			return nil
		}
		if err := ir.Verify(op); err != nil { // only valid IR can run, whatever --verify-each says
			return err
		}
		if after != nil && op.IsFunction() { // such a pass leaves the tables of symbols as they were
			after.forget(op)
		} else {
			after = r.newProgram(module, interp.Lenient)
			after.changes = true
		}
		subjects := r.subjects
		if op.IsFunction() && len(r.callers[op.SymbolName()]) > 0 {
			subjects = r.callers[op.SymbolName()]
		}
		report, err := r.compare(run.Context, after, subjects)
		if f := report.FirstDifferent(); f != nil {
			return ir.Errorf(f.Loc, "pass '%s' changed the behaviour of %v", run.Def.Name, f)
		}
		passed(report)
		return err
	}
}
