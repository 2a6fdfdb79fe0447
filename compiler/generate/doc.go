// Package generate writes random programs for testing compilers. A program is text, and depends
// only on its seed.
//
// There are three sources. A [Theme] writes what some family of passes looks for, such as affine
// nests that feed one another. [FromDeclarations] needs only a dialect's declarations, and keeps the
// operations that its verifiers accept. [Mutate] changes existing IR, whose dialects may be unknown.
// A [Source] mixes the first two.
//
// The programs always end, and have no data race. Themes keep their accesses in bounds, provided
// that all dynamic sizes of the arguments are equal. Only [Program] is defined for every argument:
// an operation that is made from its declaration may divide by zero, for example.
package generate
