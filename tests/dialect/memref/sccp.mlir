// The constants that stand for static metadata reach their users.

// RUN: mlir-opt %s --sccp | FileCheck %s

// CHECK: %[[EIGHT:.*]] = arith.constant 8 : index
// CHECK: return %[[EIGHT]]
func.func @twice_the_size(%m: memref<4xf32>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  %0 = arith.addi %size, %size : index
  return %0 : index
}
