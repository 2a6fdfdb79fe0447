// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @condition_without_type(%c: i1) {
  // expected-error @below {{expected ':'}}
  // expected-error @below {{custom op 'tosa.cond_if' expected type for condition operand}}
  tosa.cond_if %c {
  }
  return
}

// -----

func.func @arguments_without_signature(%c: tensor<i1>, %t: f32) {
  // expected-error @below {{custom op 'tosa.cond_if' invalid kind of type specified: expected builtin.function, but found 'tensor<f32>'}}
  // expected-error @below {{custom op 'tosa.cond_if' expected list of types for block arguments followed by arrow type and list of return types}}
  tosa.cond_if %c (%arg = %t) : tensor<i1> tensor<f32> {
  }
  return
}

// -----

func.func @signature_is_no_function(%t: f32) {
  // expected-error @below {{custom op 'tosa.argmax' invalid kind of type specified: expected builtin.function, but found 'tensor<2xf32>'}}
  tosa.argmax %t {axis = 0 : i32} : tensor<2xf32>
  return
}

// -----

// A variable has no value after the sign.
// expected-error @below {{expected attribute value}}
// expected-error @below {{custom op 'tosa.variable' expected attribute}}
tosa.variable @v = )

// -----

// A variable has no type.
// expected-error @below {{expected ':'}}
// expected-error @below {{custom op 'tosa.variable' expected type after colon}}
tosa.variable @v ()

// -----

func.func @loop_condition_is_i32(%t: tensor<i32>) {
  // expected-error @below {{'tosa.while_loop' op 'cond_graph' result must be a boolean tensor, got 'tensor<i32>'}}
  tosa.while_loop (%arg = %t) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %arg : tensor<i32>
  } do {
  ^body(%arg: tensor<i32>):
    tosa.yield %arg : tensor<i32>
  }
  return
}

// -----

// A version is a number.
// expected-error @below {{expected keyword for TOSA specification version}}
// expected-error @below {{failed to parse Tosa_TargetEnv parameter 'specification_version' which is to be a `SpecificationVersion`}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = 3, level = none, profiles = [], extensions = []>} {}

// -----

func.func @concat_along_missing_axis(%t: tensor<2xf32>) {
  // expected-error @below {{'tosa.concat' op expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got 3}}
  tosa.concat %t, %t {axis = 3 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}
