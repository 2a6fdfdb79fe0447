// Package ir is MLIR's data model: operations, regions, blocks and values, the types and
// attributes that they carry, and the verifier.
//
// An operation is declared once, as an [OpDef], and belongs to a [Dialect]. A [Registry] lists the
// dialects of one compiler. Types and attributes are immutable and interned, so == compares them;
// their fields are for reading only. Any number of goroutines may work at once on separate modules,
// or on separate [Isolated] operations of one module.
package ir
