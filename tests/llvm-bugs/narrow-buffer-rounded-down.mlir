// The number of words in a dynamic buffer of i4 is rounded down.
// RUN: mlir-opt-22 %s --test-emulate-narrow-int=memref-load-bitwidth=32 | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @first"

func.func @first(%n: index, %x: i4) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xi4>
  memref.store %x, %m[%c0] : memref<?xi4>
  return
}
