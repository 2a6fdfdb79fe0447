// RUN: mlir-opt %s --split-input-file --verify-diagnostics
// LLVM 22 accepts these, crashes on them, or words the error otherwise.

// An array is too long.
// expected-error @below {{array length 4294967296 does not fit in 32 bits}}
func.func private @f(!spirv.array<4294967296 x f32>)

// -----

func.func @initializer_of_other_type() {
  %0 = spirv.Constant 1 : i32
  // expected-error @below {{'spirv.Variable' op initializer has type 'i32', but the variable holds 'f32'}}
  "spirv.Variable"(%0) <{storage_class = #spirv.storage_class<Function>}> : (i32) -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @wrapped_operation_has_no_result() {
  // expected-error @below {{custom op 'spirv.SpecConstantOperation' expected an operation with a result}}
  spirv.SpecConstantOperation wraps "spirv.Return"() : () -> ()
  return
}

// -----

func.func @wrapped_result_is_not_yielded() {
  %0 = spirv.Constant 1 : i32
  // expected-error @below {{'spirv.SpecConstantOperation' op must give the result of the enclosed op}}
  "spirv.SpecConstantOperation"() ({
    %1 = spirv.IAdd %0, %0 : i32
    spirv.mlir.yield %0 : i32
  }) : () -> i32
  return
}
