// A write that may be out of bounds, and so do nothing, becomes a store.
// RUN: mlir-opt-22 %s --test-scalar-vector-transfer-lowering | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @put"

func.func @put(%m: memref<?xf32>, %i: index, %x: f32) {
  %v = vector.broadcast %x : f32 to vector<1xf32>
  vector.transfer_write %v, %m[%i] : vector<1xf32>, memref<?xf32>
  return
}
