package convert

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// fragility says how a conversion can break an operation that it leaves alone, or returns "". Casts
// keep most of them valid, but some also care which operations feed them or are inside them.
func fragility(op *ir.Op) string {
	switch {
	case strings.HasPrefix(op.Name(), "affine."):
		return "has an operand that is no dimension or symbol after this conversion; run --lower-affine first"
	case strings.HasPrefix(op.Name(), "linalg."):
		return "needs the operations in its body that this conversion replaces; run --convert-linalg-to-loops first"
	}
	return ""
}

// checkFragile reports the first such operation that is no longer valid.
func checkFragile(root *ir.Op) error {
	if ir.Verify(root) == nil {
		return nil
	}
	for op := range root.All() {
		if why := fragility(op); why != "" && ir.VerifyShallow(op) != nil {
			return op.Errorf("%s", why)
		}
	}
	return nil
}
