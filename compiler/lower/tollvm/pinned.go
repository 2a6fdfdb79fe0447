package tollvm

import (
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// pins remembers which operations must wait for --lower-affine. Below the top level of a function,
// a cast of a lowered value is not a dimension or a symbol that an affine map may take.
type pins map[*ir.Op]bool

// has reports whether an affine map depends on op being what it is.
func (p pins) has(op *ir.Op) bool {
	if op.NumResults() == 0 || !ir.IsIndex(op.Type()) || op.Parent().Has(ir.AffineScope) {
		return false
	}
	pinned, known := p[op]
	if known {
		return pinned
	}
	p[op] = false // dead code may use itself
	for _, result := range op.Results() {
		for use := range result.Uses() {
			user := use.Owner()
			pinned = pinned || isMapInput(use) || len(user.Regions()) == 0 && analysis.EffectFree(user) && p.has(user)
		}
	}
	p[op] = pinned
	return pinned
}

func isMapInput(use *ir.Use) bool {
	user := use.Owner()
	switch user.Def {
	case affine.Yield, affine.Linearize, affine.Delinearize, affine.Apply, affine.Min, affine.Max:
		return false
	case affine.Store:
		return use.Index() > 1
	case affine.For:
		if inits, _ := user.GroupSpan("inits"); use.Index() >= inits {
			return false
		}
	}
	return user.Def.Dialect() == affine.Dialect && ir.IsIndex(use.Value().Type())
}
