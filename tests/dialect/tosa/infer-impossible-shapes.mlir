// RUN: mlir-opt %s --tosa-infer-shapes | FileCheck %s

// The second transpose can never run, and would not verify with its operand's true shape.
// CHECK-LABEL: @impossible
// CHECK: %[[LOOSE:.*]] = tensor.cast %{{.*}} : tensor<1x4xi32> to tensor<1x?xi32>
// CHECK: tosa.transpose %[[LOOSE]]
func.func @impossible(%x: tensor<1x4xi32>) {
  %0 = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<1x4xi32>) -> tensor<1x?xi32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<1x?xi32>) -> tensor<1x?xi32>
  return
}
