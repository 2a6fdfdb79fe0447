// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
// The matrix must be square, and its side a multiple of 21 that agrees with both arguments.
func.func @f(%a: tensor<?x?xi32>, %rows: index, %blocks: index) -> tensor<?x?x3x7xi32> {
  %t = linalg.transpose ins(%a : tensor<?x?xi32>) outs(%a : tensor<?x?xi32>) permutation = [1, 0]
  %r = tensor.expand_shape %t [[0], [1, 2, 3]] output_shape [%rows, %blocks, 3, 7] : tensor<?x?xi32> into tensor<?x?x3x7xi32>
  return %r : tensor<?x?x3x7xi32>
}
//--- after
func.func @f(%a: tensor<?x?xi32>, %rows: index, %blocks: index) -> tensor<?x?x3x7xi32> {
  %r = tensor.expand_shape %a [[0], [1, 2, 3]] output_shape [%rows, %blocks, 3, 7] : tensor<?x?xi32> into tensor<?x?x3x7xi32>
  return %r : tensor<?x?x3x7xi32>
}
