// RUN: mlir-opt %s --lower-to-llvm --verify-execution -o %t
// RUN: mlir-runner %t -e main --entry-point-result=f32 | FileCheck %s

// A bf16 cannot hold 4111, and would make it 4096.

func.func @power(%x: bf16, %n: i64) -> bf16 {
  %y = math.fpowi %x, %n : bf16, i64
  return %y : bf16
}

// CHECK: 7.8{{[0-9]+}}e+13
func.func @main() -> f32 {
  %x = arith.constant 1.0078125 : bf16
  %n = arith.constant 4111 : i64
  %y = func.call @power(%x, %n) : (bf16, i64) -> bf16
  %wide = arith.extf %y : bf16 to f32
  return %wide : f32
}
