package convert

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func isAffine(op *ir.Op) bool { return strings.HasPrefix(op.Name(), "affine.") }

// checkAffine reports an affine operation that the conversion has left with an operand that it does
// not allow. Casts keep any other operation valid, but these also care how an operand is computed.
func checkAffine(root *ir.Op) error {
	if ir.Verify(root) == nil {
		return nil
	}
	for op := range root.All() {
		if isAffine(op) && ir.VerifyShallow(op) != nil {
			return op.Errorf("has an operand that is no dimension or symbol after this conversion; run --lower-affine first")
		}
	}
	return nil
}
