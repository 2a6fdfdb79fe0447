// Package transform has the passes that work on any dialect: canonicalization, common
// subexpressions, constant propagation, inlining, and the like. They have mlir-opt's names, options
// and results, and know operations only by their traits and interfaces.
package transform
