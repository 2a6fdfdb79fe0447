// RUN: mlir-opt %s | mlir-opt | FileCheck %s --check-prefix=PRINT
// RUN: mlir-opt %s --convert-complex-to-standard --convert-complex-to-llvm --verify-execution | FileCheck %s --implicit-check-not='= complex.'
// RUN: mlir-opt %s --convert-complex-to-llvm=complex-range=improved --verify-execution | FileCheck %s --check-prefix=DIRECT
// RUN: mlir-opt %s --convert-complex-to-standard=complex-range=basic | FileCheck %s --check-prefix=BASIC
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s | FileCheck %s --check-prefix=SAME
// SAME: functions that behave the same: 6

// CHECK-LABEL: func @arithmetic
// DIRECT-LABEL: func @arithmetic
// DIRECT-NOT: = complex.
// DIRECT-NOT: arith.
// DIRECT: return
// BASIC-LABEL: func @arithmetic
// BASIC-NOT: arith.select
// BASIC: return
func.func @arithmetic(%a: f32, %b: f32) -> (f32, f32) {
  %x = complex.create %a, %b : complex<f32>
  %y = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %0 = complex.mul %x, %y : complex<f32>
  %1 = complex.add %0, %x : complex<f32>
  %2 = complex.div %1, %y : complex<f32>
  %re = complex.re %2 : complex<f32>
  %im = complex.im %2 : complex<f32>
  return %re, %im : f32, f32
}

// CHECK-LABEL: func @bits
func.func @bits(%a: i64) -> (f32, f64) {
  %x = complex.bitcast %a : i64 to complex<f32>
  %im = complex.im %x : complex<f32>
  %whole = complex.bitcast %x : complex<f32> to f64
  return %im, %whole : f32, f64
}

// CHECK-LABEL: func @compare
func.func @compare(%a: f64, %b: f64) -> (i1, i1) {
  %x = complex.create %a, %b : complex<f64>
  %y = complex.conj %x : complex<f64>
  %eq = complex.eq %x, %y : complex<f64>
  %ne = complex.neq %x, %y : complex<f64>
  return %eq, %ne : i1, i1
}

// A long formula on a narrow float is computed in f32.
// CHECK-LABEL: func @narrow
// CHECK: arith.extf %{{.*}} : f16 to f32
// DIRECT-LABEL: func @narrow
// DIRECT: complex.angle
func.func @narrow(%a: f16, %b: f16) -> (f16, f16) {
  %x = complex.create %a, %b : complex<f16>
  %length = complex.abs %x : complex<f16>
  %angle = complex.angle %x : complex<f16>
  return %length, %angle : f16, f16
}

// PRINT: complex.powi %{{.*}}, %arg1 fastmath<contract> : complex<f32>, i8
func.func @power(%a: f32, %n: i8) -> f32 {
  %x = complex.create %a, %a : complex<f32>
  %0 = complex.powi %x, %n fastmath<contract> : complex<f32>, i8
  %re = complex.re %0 : complex<f32>
  return %re : f32
}

// PRINT: {number = #complex.number<:f32 1.000000e+00, -5.000000e-01> : complex<f32>}
func.func @attribute() attributes {number = #complex.number<:f32 1.0, -0.5>} {
  return
}
