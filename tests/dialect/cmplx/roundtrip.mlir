// RUN: mlir-opt %s --verify-roundtrip | FileCheck %s

// CHECK: %cst = complex.constant [1.500000e+00, -2.000000e+00] : complex<f64>
%double = complex.constant [1.5, -2.0] : complex<f64>
// CHECK-NEXT: %cst_0 = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] {unit} : complex<f32>
%single = complex.constant [0.0 : f32, 1.0 : f32] {unit} : complex<f32>
// CHECK-NEXT: %cst_1 = complex.constant [3 : i8, 4 : i8] : complex<i8>
%integer = complex.constant [3 : i8, 4 : i8] : complex<i8>
