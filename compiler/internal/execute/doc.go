// Package execute is the runtime of programs on the interpreter. [Library] is the C and MLIR functions
// that they call.
package execute
