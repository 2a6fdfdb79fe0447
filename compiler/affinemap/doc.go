// Package affinemap is the algebra of affine expressions, and the two builtin attributes that are
// made of them: [Map] and [IntegerSet]. It simplifies as MLIR does, since the result shows in the output.
package affinemap

import "github.com/mlirtest/mlirtest/compiler/ir"

// The kinds of attribute, for declaring an operation.
var (
	MapAttrKind = ir.KindOf[*Map]("AffineMap attribute", "builtin.affine_map")
	SetAttrKind = ir.KindOf[*IntegerSet]("IntegerSet attribute", "builtin.integer_set")
)
