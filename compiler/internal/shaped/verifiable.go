package shaped

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Verifiable returns the slice in a form that verifies within a shape. A verifier refuses a static
// offset at the end of a dimension even for an empty slice, and a slice that could never run, so the
// offsets of those are made into values by asValue.
func (s Slice) Verifiable(shape []int64, asValue func(ir.Mixed) *ir.Value) Slice {
	if s.Box().CheckWithin(shape) != nil {
		s.Offsets = slices.Clone(s.Offsets)
		for i, offset := range s.Offsets {
			s.Offsets[i] = ir.Mixed{Value: asValue(offset)}
		}
	}
	return s
}
