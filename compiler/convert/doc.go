// Package convert is the dialect conversion driver: it replaces operations by those of another
// dialect, with other types, and keeps the IR valid when only some of them are replaced.
//
// Start with the example: make a [Conversion] with the [Types] that yours become, add a pattern for
// each of your operations, and call [Conversion.AddStructural] for the functions, calls, branches
// and loops that carry your types. Then [Conversion.Run] is the body of a pass.
//
// Replacements are recorded and take effect together at the end. Until then every operation that
// is not converted yet keeps its original operands, so a pattern or a folder never sees a value of
// the wrong type. What stays unconverted is joined to the rest by unrealized casts, and a block's
// signature changes together with every edge into it.
//
// Nothing is rolled back but the operations that a declining pattern has created. So a pattern
// makes all its checks before it replaces, erases or moves anything.
package convert
