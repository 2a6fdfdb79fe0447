// The number of elements, 0, says nothing of a dynamic size.
// RUN: mlir-opt %s --canonicalize --verify-execution 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: mlir-opt %s --expand-strided-metadata --canonicalize --verify-execution

// CHECK-LABEL: @same_type(
// CHECK: tensor.expand_shape
func.func @same_type(%x: tensor<?x0xi32>) -> tensor<?x0xi32> {
  %c9 = arith.constant 9 : index
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xi32> into tensor<?xi32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%c9, 0] : tensor<?xi32> into tensor<?x0xi32>
  return %r : tensor<?x0xi32>
}

// CHECK-LABEL: @regrouped(
// CHECK: tensor.collapse_shape
func.func @regrouped(%x: tensor<0x?xi32>) -> tensor<0x?xi32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<0x?xi32>
  %wide = tensor.expand_shape %x [[0, 1], [2]] output_shape [0, 3, %n] : tensor<0x?xi32> into tensor<0x3x?xi32>
  %r = tensor.collapse_shape %wide [[0], [1, 2]] : tensor<0x3x?xi32> into tensor<0x?xi32>
  return %r : tensor<0x?xi32>
}

// CHECK-LABEL: @views(
func.func @views(%x: memref<?x2x0xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %flat = memref.collapse_shape %x [[0, 1, 2]] : memref<?x2x0xi32> into memref<?xi32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%c9, 0] : memref<?xi32> into memref<?x0xi32>
  %size = memref.dim %r, %c0 : memref<?x0xi32>
  return %size : index
}
