// The size that i + j covers is one less than the sum of their sizes.
// RUN: mlir-opt-22 %s --resolve-shaped-type-result-dims | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @size"

func.func @size(%a: tensor<?x?xf32>, %out: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]
  } ins(%a : tensor<?x?xf32>) outs(%out : tensor<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %n = tensor.dim %r, %c0 : tensor<?xf32>
  return %n : index
}
