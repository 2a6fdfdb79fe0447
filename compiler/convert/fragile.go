package convert

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Fragile is the interface of a dialect whose operations a conversion can break by leaving them
// alone. Casts keep most operations valid, but some also care which others feed them or are inside them.
type Fragile struct {
	Advice string // completes the error "'dialect.name' op ..."
}

// checkFragile reports the first such operation that is no longer valid.
func checkFragile(root *ir.Op) error {
	if ir.Verify(root) == nil {
		return nil
	}
	for op := range root.All() {
		if fragile := ir.DialectAs[*Fragile](op); fragile != nil && ir.VerifyShallow(op) != nil {
			return op.Errorf("%s", fragile.Advice)
		}
	}
	return nil
}
