// A packed tensor must have just the tiles that cover the plain one.
// RUN: not mlir-opt %s --cse --verify-execution --verify-execution-effort=1 2>&1 | FileCheck %s

// CHECK: could not run @spare_tile: undefined behaviour: dimension #0 of the packed tensor has size 3, but the tiles need 2
func.func @spare_tile(%plain: tensor<8xf32>) {
  %three = arith.constant 3 : index
  %packed = tensor.empty(%three) : tensor<?x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<?x4xf32> -> tensor<8xf32>
  return
}

// CHECK: could not run @partial_tile: undefined behaviour: dimension #0, of size 7, cannot be cut into tiles of 4
func.func @partial_tile(%packed: tensor<2x4xf32>) {
  %seven = arith.constant 7 : index
  %plain = tensor.empty(%seven) : tensor<?xf32>
  %r = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [4] into %packed : tensor<?xf32> -> tensor<2x4xf32>
  return
}
