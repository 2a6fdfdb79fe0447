// Package num is the compiler's arithmetic: integers of any width ([Int]), MLIR's float formats
// ([Format], [Float]) and the kernels that give operations their meaning.
//
// Values are immutable and comparable with ==, so they can be interned and used as map keys.
//
// A kernel is a static value such as URem or FAdd, shared by folding, constant propagation and
// the interpreter. Its Eval method works on values of any width. Its Word form works on bare bit
// patterns of at most 64 bits, zero-extended to a uint64, and is meant for inner loops.
// A kernel that can go wrong also returns a Fault: poison, or undefined behaviour with a reason.
package num
