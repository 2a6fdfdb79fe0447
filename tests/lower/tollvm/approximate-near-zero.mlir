// RUN: mlir-opt %s --convert-math-to-llvm --verify-execution | FileCheck %s

// With afn, these may lose a tiny operand in a sum with 1.

// CHECK-LABEL: func.func @log1p(
// CHECK: llvm.intr.log(
// CHECK-NEXT: return
func.func @log1p(%x: f32) -> f32 {
  %tiny = math.rsqrt %x : f32
  %y = math.log1p %tiny fastmath<afn> : f32
  return %y : f32
}

// CHECK-LABEL: func.func @expm1(
// CHECK: llvm.fsub
// CHECK-NEXT: return
func.func @expm1(%x: f32) -> f32 {
  %tiny = math.rsqrt %x : f32
  %y = math.expm1 %tiny fastmath<afn> : f32
  return %y : f32
}
