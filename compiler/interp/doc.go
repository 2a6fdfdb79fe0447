// Package interp gives operations their meaning, and runs programs in any mix of dialects.
//
// Start with the example, which gives an operation a meaning and calls a function with [Machine.Call].
//
// An operation's Eval field holds one of this package's meanings. [IntBinary] and its kin wrap a
// kernel of package num: they serve constant folding too, and map over vectors and tensors. [Inline]
// emits jumps and arithmetic, as a loop does. [Do] is for everything else. Constants, calls, returns,
// yields and casts between a type and its lowered form need no Eval.
//
// A [Machine] compiles each function once, to register code over unboxed slots. Poison is tracked
// for each scalar and each byte of memory, and undefined behaviour is an [Error] at its operation.
//
// A function that is hot is translated again, to machine code, which does the usual case of each
// instruction and has the interpreter run any other. A Do needs nothing more to run from there. It runs
// faster if it says what it does, with [Moves], [Accesses], [Combines] or one of their kin.
package interp
