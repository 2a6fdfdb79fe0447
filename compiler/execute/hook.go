package execute

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Hook returns what --verify-execution adds to a sequential pipeline on the module: after each pass
// it compares the module with what it is now, and fails the pass if they differ. skipped is told
// once of each function that could not be compared.
func Hook(module *ir.Op, seed uint64, skipped func(Skip)) pass.Hook {
	reference, told := NewReference(module), map[Skip]bool{}
	reference.Seed = seed
	return func(run *pass.Run, op *ir.Op, next func() error) error {
		if err := next(); err != nil || run.Outer() != nil {
			return err
		}
		if err := ir.Verify(op); err != nil { // only valid IR can run, whatever --verify-each says
			return err
		}
		scope := op
		if op == module {
			scope = nil
		}
		reference.NoteIndexWidth(run.Def.Name, run.Text())
		verdict, err := reference.Compare(run.Context, module, scope)
		for _, skip := range verdict.Skipped {
			if key := (Skip{Function: skip.Function, Loc: skip.Loc}); !told[key] {
				told[key] = true
				skipped(skip)
			}
		}
		if m := verdict.Mismatch; m != nil {
			return ir.Errorf(m.Loc, "pass '%s' changed the behaviour of %v", run.Def.Name, m)
		}
		return err
	}
}
