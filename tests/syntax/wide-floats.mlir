// A decimal literal is read as an f64, so a wider float that is no f64 prints as its bits.
// RUN: mlir-opt %s | mlir-opt | FileCheck %s

// CHECK: 0x3FFD5555555555555555555555555555 : f128
%third = arith.constant 0x3FFD5555555555555555555555555555 : f128
// CHECK: 0x7FC00000 : f80
%subnormal = arith.constant 0x7FC00000 : f80
// CHECK: 1.500000e+00 : f128
%plain = arith.constant 1.5 : f128
// CHECK: dense<[0x3FFD5555555555555555555555555555, 1.500000e+00]>
%both = arith.constant dense<[0x3FFD5555555555555555555555555555, 1.5]> : tensor<2xf128>
