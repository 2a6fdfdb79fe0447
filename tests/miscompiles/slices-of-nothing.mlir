// A verifier refuses a static offset at the end of a dimension, even for a slice with no elements.
// RUN: mlir-opt %s --convert-tensor-to-linalg --expand-realloc --verify-execution | FileCheck %s --implicit-check-not=tensor.pad
// RUN: mlir-opt %s --one-shot-bufferize --expand-realloc --verify-execution | FileCheck %s --implicit-check-not=tensor.pad
// RUN: mlir-opt %s --lower-to-llvm --verify-execution | FileCheck %s

// CHECK: @pad
func.func @pad(%x: i32, %t: tensor<0xi32>) -> tensor<2xi32> {
  %padded = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<0xi32> to tensor<2xi32>
  return %padded : tensor<2xi32>
}

// CHECK: @concat
func.func @concat(%a: tensor<2xf32>, %b: tensor<0xf32>) -> tensor<2xf32> {
  %both = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<0xf32>) -> tensor<2xf32>
  return %both : tensor<2xf32>
}

// CHECK: @grow
func.func @grow() {
  %old = memref.alloc() : memref<0xi8>
  %new = memref.realloc %old : memref<0xi8> to memref<4xi8>
  memref.dealloc %new : memref<4xi8>
  return
}
