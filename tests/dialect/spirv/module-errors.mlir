// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// A call lacks its argument.
spirv.module Logical GLSL450 {
  spirv.func @g(%n: i32) -> i32 "None" {
    spirv.ReturnValue %n : i32
  }
  spirv.func @f() "None" {
    // expected-error @below {{'spirv.FunctionCall' op has incorrect number of operands for callee: expected 1, but provided 0}}
    spirv.FunctionCall @g() : () -> i32
    spirv.Return
  }
}

// -----

// An argument has another type.
spirv.module Logical GLSL450 {
  spirv.func @g(%n: i32) -> i32 "None" {
    spirv.ReturnValue %n : i32
  }
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{'spirv.FunctionCall' op operand type mismatch: expected operand type 'i32', but provided 'f32' for operand number 0}}
    spirv.FunctionCall @g(%x) : (f32) -> i32
    spirv.Return
  }
}

// -----

// A call drops the result.
spirv.module Logical GLSL450 {
  spirv.func @g(%n: i32) -> i32 "None" {
    spirv.ReturnValue %n : i32
  }
  spirv.func @f(%n: i32) "None" {
    // expected-error @below {{'spirv.FunctionCall' op has incorrect number of results has for callee: expected 1, but provided 0}}
    spirv.FunctionCall @g(%n) : (i32) -> ()
    spirv.Return
  }
}

// -----

// A result has another type.
spirv.module Logical GLSL450 {
  spirv.func @g(%n: i32) -> i32 "None" {
    spirv.ReturnValue %n : i32
  }
  spirv.func @f(%n: i32) "None" {
    // expected-error @below {{'spirv.FunctionCall' op result type mismatch: expected 'i32', but provided 'f32'}}
    spirv.FunctionCall @g(%n) : (i32) -> f32
    spirv.Return
  }
}

// -----

// An address is signed.
spirv.module Physical64 OpenCL {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    // expected-error @below {{result must be a scalar type of unsigned integer}}
    spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to si32
    spirv.Return
  }
}

// -----

// A logical pointer becomes an address.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    // expected-error @below {{operand must be a physical pointer}}
    spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to i32
    spirv.Return
  }
}

// -----

// A function has two results.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.func' op cannot have more than one result}}
  spirv.func @f() -> (i32, i32) "None" {
    spirv.Unreachable
  }
}

// -----

// A pointer to a physical pointer says nothing of aliasing.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.func' op with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'}}
  spirv.func @f(%p: !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>) "None" {
    spirv.Return
  }
}

// -----

// A physical pointer says nothing of aliasing.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.func' op with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'}}
  spirv.func @f(%p: !spirv.ptr<f32, PhysicalStorageBuffer>) "None" {
    spirv.Return
  }
}

// -----

// A function without results returns a value.
spirv.module Logical GLSL450 {
  spirv.func @f(%n: i32) "None" {
    // expected-error @below {{'spirv.ReturnValue' op returns 1 value but enclosing function requires 0 results}}
    spirv.ReturnValue %n : i32
  }
}

// -----

// A function returns another type.
spirv.module Logical GLSL450 {
  spirv.func @f(%n: i32) -> f32 "None" {
    // expected-error @below {{'spirv.ReturnValue' op  return value's type ('i32') mismatch with function's result type ('f32')}}
    spirv.ReturnValue %n : i32
  }
}

// -----

// An address has another type.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
  spirv.func @f() "None" {
    // expected-error @below {{'spirv.mlir.addressof' op result type mismatch with the referenced global variable's type}}
    spirv.mlir.addressof @g : !spirv.ptr<i32, Private>
    spirv.Return
  }
}

// -----

// A global is no pointer.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.GlobalVariable' op result must be of a !spv.ptr type}}
  "spirv.GlobalVariable"() <{sym_name = "g", type = f32}> : () -> ()
}

// -----

// An initializer is absent.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.GlobalVariable' op initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op}}
  spirv.GlobalVariable @g initializer(@absent) : !spirv.ptr<f32, Private>
}

// -----

// A broadcast is from a varying lane.
spirv.module Logical GLSL450 {
  spirv.func @f(%n: i32) "None" {
    %0 = spirv.IAdd %n, %n : i32
    // expected-error @below {{'spirv.GroupNonUniformBroadcast' op id must be the result of a constant op}}
    spirv.GroupNonUniformBroadcast <Subgroup> %n, %0 : i32, i32
    spirv.Return
  }
}

// -----

// An entry point stands twice.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @f
  // expected-error @below {{duplicate of a previous EntryPointOp}}
  spirv.EntryPoint "GLCompute" @f
}

// -----

// A function holds another dialect.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-error @below {{functions in 'spirv.module' can only contain spirv.* ops}}
    arith.constant 1 : i32
    spirv.Return
  }
}

// -----

// An interface is a function.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.Return
  }
  // expected-error @below {{expected spirv.GlobalVariable symbol reference instead of'@f'}}
  spirv.EntryPoint "GLCompute" @f, @f
}

// -----

// A specialization number is negative.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op SpecId cannot be negative}}
  spirv.SpecConstant @s spec_id(-1) = 1 : i32
}

// -----

// A specialization constant is a vector.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op default value can only be a bool, integer, or float scalar}}
  spirv.SpecConstant @s = dense<1> : vector<2xi32>
}

// -----

// A specialization constant has seven bits.
spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op default value bitwidth disallowed}}
  spirv.SpecConstant @s = 1 : i7
}

// -----

// A reference names a function.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-error @below {{'spirv.mlir.referenceof' op expected spirv.SpecConstant or spirv.SpecConstantComposite symbol}}
    spirv.mlir.referenceof @f : i32
    spirv.Return
  }
}

// -----

// A reference has another type.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @s = 1 : i32
  spirv.func @f() "None" {
    // expected-error @below {{'spirv.mlir.referenceof' op result type mismatch with the referenced specialization constant's type}}
    spirv.mlir.referenceof @s : f32
    spirv.Return
  }
}

// -----

// A composite is a scalar.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @s = 1 : i32
  // expected-error @below {{result type must be a composite type, but provided 'i32'}}
  spirv.SpecConstantComposite @c (@s) : i32
}

// -----

// A composite is a cooperative matrix.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @s = 1 : i32
  // expected-error @below {{unsupported composite type  '!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>'}}
  spirv.SpecConstantComposite @c (@s) : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
}

// -----

// A composite lacks a part.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @s = 1 : i32
  // expected-error @below {{has incorrect number of operands: expected 2, but provided 1}}
  spirv.SpecConstantComposite @c (@s) : vector<2xi32>
}

// -----

// A part has another type.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @s = 1 : i32
  // expected-error @below {{has incorrect types of operands: expected 'f32', but provided 'i32'}}
  spirv.SpecConstantComposite @c (@s) : !spirv.array<1 x f32>
}

// -----

func.func @wrapped_operation_is_not_allowed() {
  %0 = spirv.Constant 1.0 : f32
  // expected-error @below {{'spirv.SpecConstantOperation' op invalid enclosed op}}
  spirv.SpecConstantOperation wraps "spirv.GL.Sqrt"(%0) : (f32) -> f32
  return
}

// -----

func.func @nothing_is_wrapped(%n: i32) {
  // expected-error @below {{'spirv.SpecConstantOperation' op expected exactly 2 nested ops}}
  "spirv.SpecConstantOperation"() ({
    spirv.mlir.yield %n : i32
  }) : () -> i32
  return
}

// -----

// An interface is a nested symbol.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.Return
  }
  // expected-error @below {{expected symbol reference for interface specification instead of '@a::@b}}
  "spirv.EntryPoint"() <{execution_model = #spirv.execution_model<GLCompute>, fn = @f, interface = [@a::@b]}> : () -> ()
}
