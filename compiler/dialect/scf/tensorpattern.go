package scf

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// inlineForall replaces a Forall with no counters by its body.
func inlineForall(op *ir.Op, r *rewrite.Rewriter) {
	r.Replace(op, inlineBefore(r, op.Body(), op, op.Group("outputs")...)...)
}
