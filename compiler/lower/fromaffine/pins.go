package fromaffine

import (
	"errors"

	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Pins remembers which operations must wait for --lower-affine. Below the top level of a function,
// a cast of a lowered value is not a dimension or a symbol that an affine map may take.
type Pins map[*ir.Op]bool

// ErrPinned is why another lowering leaves such an operation alone.
var ErrPinned = errors.New("an affine map uses it, so --lower-affine must come first")

// Has reports whether an affine map depends on op being what it is.
func (p Pins) Has(op *ir.Op) bool {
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
			pinned = pinned || isMapInput(use) || len(user.Regions()) == 0 && user.EffectFree() && p.Has(user)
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
