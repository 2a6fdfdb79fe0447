// Package ir is MLIR's data model: operations, regions, blocks and values, the types and
// attributes that they carry, and the verifier.
//
// # Where to start
//
//   - To read IR, parse it with package syntax, and range over [Op.All]. Operations, blocks, values,
//     types and attributes print as MLIR with package fmt.
//   - To make IR, take a [Builder] from [AtEnd] or [Before], and call [Verify] when it is whole.
//   - To declare an operation, write an [OpDef] and add it to a [Dialect]. A [Registry] lists the
//     dialects of one compiler. Package record declares types and attributes.
//
// The examples show each of these, and docs/tutorial.md builds a whole compiler.
//
// # Building
//
// A dialect has named builders for its common operations, such as arith.NewInt and fn.NewCall.
// [Builder.Draft] builds any operation from named parts, and returns an error if it is not valid;
// [Dialect.Op] finds a definition that has no name in Go.
// [Builder.New] and [Builder.Create] are for passes that know their operands to be right: they check
// nothing, and leave a mistake to [Verify].
//
// # Sharing
//
// Types and attributes are immutable and interned, so == compares them; their fields are for
// reading only. Any number of goroutines may work at once on separate modules, or on separate
// [Isolated] operations of one module.
package ir
