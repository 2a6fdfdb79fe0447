// Package tollvm lowers the arith, cf, func, index, math, memref, polygeist, ub and vector dialects
// to the llvm dialect.
//
// Each dialect has one table of patterns, and a pass is a choice of tables and options. A memref
// becomes a descriptor: the allocated and the aligned pointer, an offset, sizes and strides. In
// Polygeist's C style it is a bare pointer to an array instead.
package tollvm
