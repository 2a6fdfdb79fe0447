package rewrite

// Predicated in OpDef.Impls marks an operation that changes what those in its regions compute, as a
// mask does. An equal operation outside it cannot stand for one within.
type Predicated struct{}
