// RUN: mlir-opt %s --sccp | FileCheck %s
// RUN: mlir-opt %s --canonicalize | FileCheck %s

// The function's own body may hold only spirv operations, so the constant stays in the selection.
// CHECK: spirv.mlir.selection
// CHECK-NEXT: arith.constant 2
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
    spirv.mlir.selection {
      %one = arith.constant 1 : i32
      %two = arith.addi %one, %one : i32
      spirv.Store "Function" %p, %two : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
