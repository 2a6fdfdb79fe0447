// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @folded(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 5.65685415 : f32
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %cst_2 = arith.constant 2.500000e-01 : f32
// CHECK-NEXT: %cst_3 = arith.constant -2.500000e+00 : f32
// CHECK-NEXT: %c-27_i8 = arith.constant -27 : i8
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: return %cst, %cst_0, %cst_0, %cst_1, %true, %cst_2, %cst_3, %c-27_i8, %c7_i8 :
func.func @folded() -> (f32, f32, f32, f32, i1, f32, f32, i8, i8) {
  %x = arith.constant 2.5 : f32
  %y = arith.constant -2.0 : f32
  %n = arith.constant -3 : i8
  %three = arith.constant 3 : i8
  %round = math.round %x : f32
  %roundeven = math.roundeven %x : f32
  %floor = math.floor %x : f32
  %exp2 = math.exp2 %x : f32
  %isfinite = math.isfinite %x : f32
  %pow = math.powf %y, %y : f32
  %sign = math.copysign %x, %y : f32
  %cube = math.ipowi %n, %three : i8
  %ones = math.ctpop %n : i8
  return %round, %roundeven, %floor, %exp2, %isfinite, %pow, %sign, %cube, %ones : f32, f32, f32, f32, i1, f32, f32, i8, i8
}

// CHECK-LABEL: @not_folded(
// CHECK-NEXT: %cst = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.000000e+00 : f16
// CHECK-NEXT: %0 = math.log %cst : f32
// CHECK-NEXT: %1 = math.sin %cst_0 : f16
// CHECK-NEXT: %2 = math.cbrt %cst : f32
// CHECK-NEXT: return %0, %1, %2 :
func.func @not_folded() -> (f32, f16, f32) {
  %y = arith.constant -2.0 : f32
  %h = arith.constant 1.0 : f16
  %0 = math.log %y : f32
  %1 = math.sin %h : f16
  %2 = math.cbrt %y : f32
  return %0, %1, %2 : f32, f16, f32
}

// CHECK-LABEL: @angle_of_origin(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst :
func.func @angle_of_origin() -> (f32) {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}
