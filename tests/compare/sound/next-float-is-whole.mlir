// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s | FileCheck %s
// CHECK: functions that behave the same: 1

// The exponent is the f16 just above 1, or 1 if it is rounded twice. Only the second has a power.
func.func @f() -> f16 {
  %x = arith.constant -0.00043272972 : f16
  %base = arith.constant -100.0 : f16
  %exponent = math.erfc %x : f16
  %r = math.powf %base, %exponent : f16
  return %r : f16
}
