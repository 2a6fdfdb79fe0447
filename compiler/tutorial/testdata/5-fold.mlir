// RUN: toy-opt %s --canonicalize --verify-execution | FileCheck %s

// CHECK-LABEL: func.func @add_zero(
// CHECK-SAME: %[[ARG_0:[^ ,:()]+]]: !toy.sat<i8>) -> !toy.sat<i8> {
// CHECK-NEXT: return %[[ARG_0]] : !toy.sat<i8>
// CHECK-NEXT: }
func.func @add_zero(%x: !toy.sat<i8>) -> !toy.sat<i8> {
  %c0 = arith.constant 0 : i8
  %zero = toy.from %c0 : i8
  %sum = toy.add %x, %zero : !toy.sat<i8>
  return %sum : !toy.sat<i8>
}
