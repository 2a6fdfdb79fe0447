// RUN: mlir-opt %s --split-input-file --verify-diagnostics
// LLVM 22 accepts these, crashes on them, or words the error otherwise.

// A version is unknown.
// expected-error @below {{expected one of [1.0, 1.1.draft] for TOSA specification version, got: 9.9}}
// expected-error @below {{failed to parse Tosa_TargetEnv parameter 'specification_version' which is to be a `SpecificationVersion`}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = "9.9", level = none, profiles = [], extensions = []>} {}

// -----

// A variable has a negative size.
// expected-error @below {{'tosa.variable' op has no valid type: invalid tensor dimension size}}
"tosa.variable"() <{sym_name = "v", var_shape = dense<-5> : tensor<1xindex>, type = f32}> : () -> ()

// -----

func.func @branch_yields_a_scalar(%c: tensor<i1>, %x: f32) {
  // expected-error @below {{'tosa.cond_if' op require same element type for 'then_graph' results ('f32') and 'output_list' ('tensor<f32>')}}
  tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %x : f32
  } else {
    tosa.yield %x : f32
  }
  return
}

// -----

func.func @reshape_from_mxint8(%t: tensor<2x2x!tosa.mxint8>) {
  %0 = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.reshape' op expect input and output to have same element type, got '!tosa.mxint8' and 'f32'}}
  tosa.reshape %t, %0 : (tensor<2x2x!tosa.mxint8>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

func.func @reshape_to_mxint8(%t: tensor<2x2xi8>) {
  %0 = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.reshape' op expect input and output to have same element type, got 'i8' and '!tosa.mxint8'}}
  tosa.reshape %t, %0 : (tensor<2x2xi8>, !tosa.shape<1>) -> tensor<4x!tosa.mxint8>
  return
}

// -----

func.func @shape_of_rank_zero_has_no_size(%t: tensor<1xf32>) {
  %0 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<0>
  // expected-error @below {{'tosa.reshape' op new shape does not match result rank}}
  tosa.reshape %t, %0 : (tensor<1xf32>, !tosa.shape<0>) -> tensor<1xf32>
  return
}
