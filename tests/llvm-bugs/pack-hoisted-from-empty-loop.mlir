// A pack with padding counts as speculatable, though its sizes may be invalid.
// RUN: mlir-opt-22 %s --loop-invariant-code-motion | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @tiles"

func.func @tiles(%t: tensor<?xf32>, %into: tensor<?x4xf32>, %pad: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %p = linalg.pack %t padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %into : tensor<?xf32> -> tensor<?x4xf32>
  }
  return
}
