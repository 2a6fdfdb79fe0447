// RUN: toy-opt %s --toy-lower --verify-execution | FileCheck %s --implicit-check-not=toy.

// CHECK-LABEL: func.func @square_if(
// CHECK-SAME: %[[ARG_0:[^ ,:()]+]]: i8, %[[ARG_1:[^ ,:()]+]]: i1) -> i8 {
// CHECK-NEXT: %[[IF_0:.*]] = scf.if %[[ARG_1]] -> (i8) {
// CHECK-NEXT: %[[EXTSI_0:.*]] = arith.extsi %[[ARG_0]] : i8 to i64
// CHECK-NEXT: %[[EXTSI_1:.*]] = arith.extsi %[[ARG_0]] : i8 to i64
// CHECK-NEXT: %[[MULI_0:.*]] = arith.muli %[[EXTSI_0]], %[[EXTSI_1]] : i64
// CHECK-NEXT: %[[CONSTANT_0:.*]] = arith.constant -128 : i64
// CHECK-NEXT: %[[MAXSI_0:.*]] = arith.maxsi %[[MULI_0]], %[[CONSTANT_0]] : i64
// CHECK-NEXT: %[[CONSTANT_1:.*]] = arith.constant 127 : i64
// CHECK-NEXT: %[[MINSI_0:.*]] = arith.minsi %[[MAXSI_0]], %[[CONSTANT_1]] : i64
// CHECK-NEXT: %[[TRUNCI_0:.*]] = arith.trunci %[[MINSI_0]] : i64 to i8
// CHECK-NEXT: scf.yield %[[TRUNCI_0]] : i8
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %[[ARG_0]] : i8
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF_0]] : i8
// CHECK-NEXT: }
func.func @square_if(%x: !toy.sat<i8>, %flag: i1) -> !toy.sat<i8> {
  %result = scf.if %flag -> !toy.sat<i8> {
    %square = toy.mul %x, %x : !toy.sat<i8>
    scf.yield %square : !toy.sat<i8>
  } else {
    scf.yield %x : !toy.sat<i8>
  }
  return %result : !toy.sat<i8>
}
