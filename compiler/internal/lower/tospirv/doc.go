// Package tospirv lowers the core dialects to the spirv dialect: one dialect at a time, as MLIR's
// passes do, or a whole module to one spirv.module.
//
// An integer type that the target lacks is emulated in a wider one, whose upper bits may hold
// anything. An operation that reads those bits extends its operands first. Only a function's
// arguments are known to arrive sign-extended, so each call sees to that.
package tospirv
