// RUN: mlir-opt %s --inline='default-pipeline=' | FileCheck %s

spirv.module Logical GLSL450 {
  spirv.func @twice(%x: i32) -> i32 "None" {
    %0 = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %0 : i32
  }

  spirv.func @returns_early(%b: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %b, ^leave, ^merge
    ^leave:
      spirv.Return
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // CHECK-LABEL: @caller
  // CHECK-NEXT: spirv.IAdd
  // CHECK-NEXT: spirv.FunctionCall @returns_early
  spirv.func @caller(%x: i32, %b: i1) -> i32 "None" {
    %0 = spirv.FunctionCall @twice(%x) : (i32) -> i32
    spirv.FunctionCall @returns_early(%b) : (i1) -> ()
    spirv.ReturnValue %0 : i32
  }
}
