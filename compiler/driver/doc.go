// Package driver makes mlir-opt, mlir-translate and mlir-runner out of any dialects, passes and
// translations. It imports none of them, so a tool links only those that its [Compiler] lists.
package driver
