// RUN: mlir-opt %s --loop-invariant-code-motion --verify-execution | FileCheck %s

// A loop that never runs must not divide by zero.
// CHECK: spirv.UMod %arg1, %cst
// CHECK-NEXT: affine.for
// CHECK-NEXT: spirv.UDiv
// CHECK-NEXT: spirv.UMod
// CHECK-NEXT: spirv.SDiv
// CHECK-NEXT: spirv.SRem
// CHECK-NEXT: spirv.SMod
func.func @divisions(%n: index, %x: i32) {
  %three = spirv.Constant 3 : i32
  affine.for %i = 0 to %n {
    %0 = spirv.UMod %x, %three : i32
    %1 = spirv.UDiv %x, %x : i32
    %2 = spirv.UMod %x, %x : i32
    %3 = spirv.SDiv %x, %x : i32
    %4 = spirv.SRem %x, %x : i32
    %5 = spirv.SMod %x, %x : i32
  }
  return
}
