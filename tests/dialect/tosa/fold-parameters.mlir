// RUN: mlir-opt %s --canonicalize | FileCheck %s

// The verifier would refuse this zero point as a constant.

// CHECK-LABEL: func.func @negate(
// CHECK: %[[ZERO_POINT:.*]] = tosa.bitwise_not
// CHECK-NEXT: tosa.negate %arg0, %[[ZERO_POINT]], %[[ZERO_POINT]]
func.func @negate(%x: tensor<4xi32>) -> tensor<4xi32> {
  %two = arith.constant dense<2> : tensor<1xi32>
  %zp = tosa.bitwise_not %two : (tensor<1xi32>) -> tensor<1xi32>
  %y = tosa.negate %x, %zp, %zp : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}
