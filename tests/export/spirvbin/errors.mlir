// RUN: mlir-translate %s --serialize-spirv --split-input-file --verify-diagnostics

// expected-error @+1 {{expected one 'spirv.module' to serialize, but found 0}}
module {}

// -----

// expected-error @+1 {{module must have 'vce_triple' attribute}}
spirv.module Logical GLSL450 {}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{the type 'index' has no SPIR-V form}}
  spirv.func @f(%x: index) "None" { spirv.Return }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f() "None" {
    spirv.mlir.selection {
      // expected-error @+1 {{'arith.constant' op cannot be serialized: it is not a SPIR-V instruction}}
      %0 = arith.constant 1 : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%x: i32) "None" {
    // expected-error @+1 {{its attribute 'shiny' is not the snake-case name of a decoration}}
    %0 = spirv.IAdd %x, %x {shiny} : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f() "None" {
    // expected-error @+1 {{it needs an instruction of more than 65535 words}}
    %0 = spirv.Constant dense<1> : tensor<70000xi32> : !spirv.array<70000 x i32>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{has the invalid BuiltIn decoration "Weather"}}
  spirv.GlobalVariable @g built_in("Weather") : !spirv.ptr<i32, Input>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{refers to @missing, which the module does not define}}
  spirv.ExecutionMode @missing "LocalSize", 1, 1, 1
}

// -----

// An instruction is outside any function.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @below {{'spirv.Variable' op cannot be serialized outside a function}}
  spirv.Variable : !spirv.ptr<f32, Function>
}

// -----

// A decoration is a string.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @below {{'spirv.GlobalVariable' op cannot be serialized: the decoration Offset has the value [1]}}
  spirv.GlobalVariable @g {offset = [1]} : !spirv.ptr<f32, Private>
}

// -----

// A selection has arguments.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1) "None" {
    // expected-error @below {{'spirv.mlir.selection' op cannot be serialized: its first block has arguments}}
    spirv.mlir.selection {
    ^head(%extra: i32):
      spirv.BranchConditional %c, ^merge, ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
