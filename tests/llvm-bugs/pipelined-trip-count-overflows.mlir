// With a very negative upper bound the trip count wraps, and the epilogue of an empty loop runs.
// RUN: mlir-opt-22 %s --test-scf-pipelining | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @copy"

func.func @copy(%from: memref<4xi32>, %to: memref<4xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %x = memref.load %from[%i] {__test_pipelining_stage__ = 0, __test_pipelining_op_order__ = 1} : memref<4xi32>
    memref.store %x, %to[%i] {__test_pipelining_stage__ = 1, __test_pipelining_op_order__ = 0} : memref<4xi32>
  } {__test_pipelining_loop__}
  return
}
