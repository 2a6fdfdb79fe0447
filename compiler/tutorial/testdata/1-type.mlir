// RUN: toy-opt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @sum(
// CHECK-SAME: %[[ARG_0:[^ ,:()]+]]: i8, %[[ARG_1:[^ ,:()]+]]: !toy.sat<i8>) -> i32 {
// CHECK-NEXT: %[[FROM_0:.*]] = toy.from %[[ARG_0]] : i8
// CHECK-NEXT: %[[ADD_0:.*]] = toy.add %[[FROM_0]], %[[ARG_1]] : !toy.sat<i8>
// CHECK-NEXT: %[[TO_0:.*]] = toy.to %[[ADD_0]] : !toy.sat<i8> to i32
// CHECK-NEXT: return %[[TO_0]] : i32
// CHECK-NEXT: }
func.func @sum(%a: i8, %b: !toy.sat<i8>) -> i32 {
  %x = toy.from %a : i8
  %y = toy.add %x, %b : !toy.sat<i8>
  %z = toy.to %y : !toy.sat<i8> to i32
  return %z : i32
}
