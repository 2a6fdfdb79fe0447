package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// Dataflow in OpDef.Impls marks an operation whose body is a circuit, where a value is a stream of
// tokens. An operation with no operands gives tokens without end, and its users wait for each other.
// So nothing there may become a constant, or share one.
type Dataflow struct{}

// InDataflow reports whether op is directly in such a circuit.
func InDataflow(op *ir.Op) bool {
	parent := op.Parent()
	return parent != nil && parent.Has(ir.GraphRegions) && ir.As[*Dataflow](parent) != nil
}

// foreignToDataflow reports whether op is in a circuit that its own rewrites know nothing of.
func foreignToDataflow(op *ir.Op) bool {
	return InDataflow(op) && op.Def.Dialect() != op.Parent().Def.Dialect()
}
