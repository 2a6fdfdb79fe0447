package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// Around is the interface of a dialect in which a module can list functions to call before and
// after its entry point.
type Around func(module *ir.Op) (before, after []*ir.Op)

// AroundEntry returns a module's constructors and destructors, in the order in which they run.
func AroundEntry(module *ir.Op) (before, after []*ir.Op) {
	for op := range module.Region(0).Ops() {
		if around := ir.DialectAs[Around](op); around != nil {
			return around(module)
		}
	}
	return nil, nil
}
