// Two negative trip counts multiply to a positive one.
// RUN: mlir-opt-22 %s --affine-loop-coalescing | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @count"

func.func @count(%n: index, %cell: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      memref.store %j, %cell[] : memref<index>
    }
  }
  return
}
