// An extraction out of bounds is poison, and the load that replaces it is undefined.
// RUN: mlir-opt-22 %s --test-scalar-vector-transfer-lowering | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @get"

func.func @get(%m: memref<4xf32>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  %r = vector.extract %v[%i] : f32 from vector<4xf32>
  return %r : f32
}
