// RUN: mlir-opt %s --lower-to-llvm --split-input-file --verify-diagnostics

// A variable has no static size.
// expected-error @below {{failed to legalize operation 'tosa.variable': no global can hold a variable of type 'tensor<?xf32>'}}
tosa.variable @v : tensor<?xf32>

// -----

// A variable starts with another shape.
// expected-error @below {{failed to legalize operation 'tosa.variable': its initial value is not a tensor of its type}}
"tosa.variable"() <{sym_name = "v", var_shape = dense<2> : tensor<1xindex>, type = f32, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----

func.func @quantize_to_any(%x: f32) -> !quant.any<i8:f32> {
  // expected-error @below {{failed to legalize operation 'quant.qcast': its quantized type is not uniform}}
  %result = quant.qcast %x : f32 to !quant.any<i8:f32>
  return %result : !quant.any<i8:f32>
}

// -----

func.func @quantize_unranked_by_channel(%t: tensor<*xf32>) -> tensor<*x!quant.uniform<i8:f32:0, {1.0, 2.0}>> {
  // expected-error @below {{failed to legalize operation 'quant.qcast': its operand has no rank that suits its scales}}
  %result = quant.qcast %t : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return %result : tensor<*x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
}

// -----

func.func @scale_unranked(%t: tensor<*xi32>, %s: tensor<*xi8>) -> tensor<*xi32> {
  // expected-error @below {{failed to legalize operation 'tosa.apply_scale': an operand has no rank}}
  %result = tosa.apply_scale %t, %t, %s {rounding_mode = SINGLE_ROUND} : (tensor<*xi32>, tensor<*xi32>, tensor<*xi8>) -> tensor<*xi32>
  return %result : tensor<*xi32>
}

// -----

func.func @scale_vector_by_scalar(%v: vector<2xi32>, %n: i32, %s: i8) -> vector<2xi32> {
  // expected-error @below {{failed to legalize operation 'tosa.apply_scale': it has both scalars and vectors}}
  %result = tosa.apply_scale %v, %n, %s {rounding_mode = SINGLE_ROUND} : (vector<2xi32>, i32, i8) -> vector<2xi32>
  return %result : vector<2xi32>
}

// -----

func.func @slice_of_shape_at_varying_start(%s: tensor<1xi32>, %t: tensor<2x2xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<4> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.slice_shape %0, %s, %s : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  // expected-error @below {{failed to legalize operation 'tosa.reshape': a 'tosa.slice_shape' that it uses has no constant start within its operand}}
  %result = tosa.reshape %t, %1 : (tensor<2x2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %result : tensor<?xf32>
}

// -----

func.func @too_much_padding(%t: tensor<2xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.add_shape %0, %0 : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  // expected-error @below {{failed to legalize operation 'tosa.pad': it has 4 amounts of padding for 1 dimensions}}
  %result = tosa.pad %t, %1, %z : (tensor<2xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return %result : tensor<*xf32>
}

// -----

func.func @constant_of_strings() -> tensor<2x!tosa.mxint8> {
  // expected-error @below {{failed to legalize operation 'tosa.const': its values cannot be read as signless numbers}}
  %result = "tosa.const"() <{values = dense<["a", "b"]> : tensor<2x!tosa.mxint8>}> : () -> tensor<2x!tosa.mxint8>
  return %result : tensor<2x!tosa.mxint8>
}
