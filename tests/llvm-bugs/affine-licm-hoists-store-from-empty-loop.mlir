// The loop runs zero times, so the cell keeps its 6.
// RUN: mlir-opt-22 %s --affine-loop-invariant-code-motion | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @"

func.func @maybe_mark(%cell: memref<i64>, %n: index) {
  %mark = arith.constant 90 : i64
  affine.for %i = 0 to %n {
    affine.store %mark, %cell[] : memref<i64>
  }
  return
}
func.func @main() -> i64 {
  %six = arith.constant 6 : i64
  %n = arith.constant 0 : index
  %cell = memref.alloca() : memref<i64>
  memref.store %six, %cell[] : memref<i64>
  call @maybe_mark(%cell, %n) : (memref<i64>, index) -> ()
  %r = memref.load %cell[] : memref<i64>
  return %r : i64
}
