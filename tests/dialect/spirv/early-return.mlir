// RUN: mlir-opt %s --sccp --canonicalize | FileCheck %s

spirv.module Logical GLSL450 {
  spirv.func @one_or_two(%b: i1) -> i32 "None" attributes {sym_visibility = "private"} {
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    spirv.mlir.selection {
      spirv.BranchConditional %b, ^leave, ^merge
    ^leave:
      spirv.ReturnValue %one : i32
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %two : i32
  }

  // CHECK-LABEL: @caller
  // CHECK-NEXT: %[[RESULT:.*]] = spirv.FunctionCall
  // CHECK-NEXT: spirv.ReturnValue %[[RESULT]]
  spirv.func @caller(%b: i1) -> i32 "None" {
    %0 = spirv.FunctionCall @one_or_two(%b) : (i1) -> i32
    spirv.ReturnValue %0 : i32
  }

  // CHECK-LABEL: @never_repeats
  // CHECK-NOT: spirv.IAdd
  // CHECK: spirv.ReturnValue
  // CHECK-NEXT: no predecessors
  // CHECK-NEXT: spirv.BranchConditional
  // CHECK-NEXT: pred
  // CHECK-NEXT: spirv.mlir.merge
  spirv.func @never_repeats(%x: i32, %b: i1) -> i32 "None" {
    %0 = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%x : i32)
    ^header(%i: i32):
      spirv.ReturnValue %i : i32
    ^body:
      %twice = spirv.IAdd %x, %x : i32
      spirv.Branch ^continue
    ^continue:
      %next = spirv.IAdd %twice, %x : i32
      spirv.BranchConditional %b, ^header(%next : i32), ^merge(%twice : i32)
    ^merge(%last: i32):
      spirv.mlir.merge %last : i32
    }
    spirv.ReturnValue %0 : i32
  }
}
