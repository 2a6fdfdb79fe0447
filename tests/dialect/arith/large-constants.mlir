// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @sparse(
// CHECK-NEXT: arith.constant dense<[1, 9, 3, 9]>
func.func @sparse() -> tensor<4xi32> {
  %a = arith.constant sparse<[[1], [3], [1]], [7, 5, 100]> : tensor<4xi32>
  %b = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = arith.addi %a, %b : tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @vast_sparse(
// CHECK: arith.addi
func.func @vast_sparse() -> tensor<1000000000000xi32> {
  %a = arith.constant sparse<1, 7> : tensor<1000000000000xi32>
  %0 = arith.addi %a, %a : tensor<1000000000000xi32>
  return %0 : tensor<1000000000000xi32>
}

// CHECK-LABEL: @widest_folded(
// CHECK: arith.constant 9 : i16384
// CHECK: arith.muli {{.*}} : i16385
func.func @widest_folded() -> (i16384, i16385) {
  %a = arith.constant 3 : i16384
  %b = arith.constant 3 : i16385
  %0 = arith.muli %a, %a : i16384
  %1 = arith.muli %b, %b : i16385
  return %0, %1 : i16384, i16385
}
