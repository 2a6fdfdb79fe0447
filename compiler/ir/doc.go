// Package ir is MLIR's data model: operations, regions, blocks and values, the types and
// attributes that they carry, and the verifier.
//
// An operation is declared once, as an [OpDef], and belongs to a [Dialect] that loads on first
// use. Types and attributes are immutable and interned, so == compares them. There is no context
// object: any number of goroutines may work at once on separate modules, or on separate
// [Isolated] operations of one module.
package ir
