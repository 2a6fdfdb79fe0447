// Package execute runs whole programs on the interpreter. [Library] is the C and MLIR runtime
// functions that they call, and a [Reference] catches a miscompile by running a module's functions
// before and after it is transformed.
package execute
