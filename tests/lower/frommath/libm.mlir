// RUN: mlir-opt %s --convert-math-to-libm --verify-execution | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm -o %t
// RUN: FileCheck %s --check-prefix=LLVM < %t
// RUN: mlir-runner --same-as %s %t | FileCheck %s --check-prefix=SAME
// SAME: functions that behave the same: 5

// CHECK-DAG: func.func private @expm1(f64) -> f64 attributes {llvm.readnone}
// CHECK-DAG: func.func private @powf(f32, f32) -> f32

// CHECK-LABEL: func @accurate
// CHECK: call @expm1(
// CHECK: call @log1p(
// CHECK: call @sqrt(
// LLVM-LABEL: func @accurate
// LLVM: llvm.call @expm1(
// LLVM: llvm.call @log1p(
func.func @accurate(%x: f64) -> (f64, f64, f64) {
  %0 = math.expm1 %x : f64
  %1 = math.log1p %x : f64
  %2 = math.rsqrt %x : f64
  return %0, %1, %2 : f64, f64, f64
}

// CHECK-LABEL: func @narrow
// CHECK: arith.extf
// CHECK: call @powf(
// CHECK: arith.truncf
func.func @narrow(%x: f16, %y: f16) -> f16 {
  %0 = math.powf %x, %y : f16
  return %0 : f16
}

// CHECK-LABEL: func @vectors
// CHECK-NOT: math.
// CHECK: return
func.func @vectors(%a: vector<2x2xf32>, %b: vector<[2]xf32>, %c: vector<f32>) -> (vector<2x2xf32>, vector<[2]xf32>, vector<f32>) {
  %0 = math.erf %a : vector<2x2xf32>
  %1 = math.cbrt %b : vector<[2]xf32>
  %2 = math.asinh %c : vector<f32>
  return %0, %1, %2 : vector<2x2xf32>, vector<[2]xf32>, vector<f32>
}

// CHECK-LABEL: func @not_in_c
// CHECK: math.ipowi
func.func @not_in_c(%x: i8, %n: i8, %y: f32) -> (i8, f32, f32, i1, i1, f32) {
  %0 = math.ipowi %x, %n : i8
  %1 = math.fpowi %y, %n : f32, i8
  %2 = math.clampf %y to [%1, %y] : f32
  %3 = math.isinf %y : f32
  %4 = math.isnormal %y : f32
  %5:2 = math.sincos %y : f32
  return %0, %1, %2, %3, %4, %5#1 : i8, f32, f32, i1, i1, f32
}

// CHECK-LABEL: func @tensors
// CHECK: math.erf
func.func @tensors(%t: tensor<?xf32>, %u: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.erf %t : tensor<?xf32>
  %less = arith.cmpf olt, %t, %u : tensor<?xf32>
  %1 = arith.select %less, %0, %u : tensor<?xi1>, tensor<?xf32>
  return %1 : tensor<?xf32>
}
