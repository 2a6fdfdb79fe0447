// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<0xf32>) {
  // expected-error @+1 {{must be tosa-conformant tensor of number values}}
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{result type '4' not broadcast compatible}}
  %0 = tosa.add %a, %b : (tensor<3xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<1x3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add %a, %b : (tensor<1x3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{result type has different rank than operands}}
  %0 = tosa.add %a, %b : (tensor<3xf32>, tensor<*xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{invalid nan_mode value: KEEP}}
  %0 = tosa.maximum %a, %b {nan_mode = KEEP} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{attribute 'a' occurs more than once}}
  %0 = tosa.maximum %a, %b {a = 1, a = 2} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xi8>) {
  // expected-error @+1 {{min/max attributes types are incompatible}}
  %0 = tosa.clamp %a {min_val = 0, max_val = 1} : (tensor<3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<3xi8>) {
  // expected-error @+1 {{expected min_val <= max_val}}
  %0 = tosa.clamp %a {min_val = 1 : i8, max_val = -1 : i8} : (tensor<3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<3xf16>) {
  // expected-error @+1 {{should not be 'NaN'}}
  %0 = tosa.clamp %a {min_val = 0x7E00 : f16, max_val = 1.0 : f16} : (tensor<3xf16>) -> tensor<3xf16>
  return
}

// -----

func.func @f(%a: tensor<3xi8>, %b: tensor<3xi16>, %c: tensor<1xi8>) {
  // expected-error @+1 {{requires the same element type for all operands}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xi8>, tensor<3xi16>, tensor<1xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{invalid data type size}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<3xf16>, %b: tensor<3xf16>, %c: tensor<1xi8>) {
  // expected-error @+1 {{for all operands and results}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xf16>, tensor<3xf16>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{require shift to be 0 for float type}}
  %0 = tosa.mul %a, %b, %c2 : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x3xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{don't have matching ranks, got 2 and 1}}
  %0 = tosa.mul %a, %b, %c : (tensor<1x3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{don't have broadcast-compatible shapes}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{different rank than b, got 2 vs 1}}
  %0 = tosa.mul %a, %b, %c : (tensor<*xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<1x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) {
  // expected-error @+1 {{requires the same shape for input1 and output}}
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi16>) {
  // expected-error @+1 {{expect both output and its zero point are the same element type}}
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi16>, %b: tensor<1xi16>) {
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{input1 zero point must be zero}}
  %0 = tosa.negate %a, %c1, %b : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xi1>, %b: tensor<2xi8>, %c: tensor<2xi16>) {
  // expected-error @+1 {{expect input and output to have same element type}}
  %0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xi8>, tensor<2xi16>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect input to have integer element type}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect output to have integer element type}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{output_zp to both be integer of the same bitwidth}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>) {
  %c4 = "tosa.const"() <{values = dense<3> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{expect output_zp of 0, got 3}}
  %0 = tosa.rescale %a, %b, %c, %d, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>) {
  %c4 = "tosa.const"() <{values = dense<3> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{of 0 or 32768 for unsigned int16 output, got 3}}
  %0 = tosa.rescale %a, %b, %c, %d, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect i16 element type for multiplier for scale32=false}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<i8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{at least rank 1 when per_channel is true}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect shape of { 2 } for multiplier input, got { 1 }}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{requires attribute 'rounding_mode'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = "SINGLE_ROUND", per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  // expected-error @+1 {{expected input tensor rank to equal result tensor rank}}
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<1x2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  // expected-error @+1 {{dim(result, 0) = 3 doesn't match dim(input, 0) = 2}}
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{reduce axis must not be negative}}
  %0 = tosa.reduce_sum %a {axis = -1 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{expect input tensor rank (1) to be larger}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{rank to be equal to input tensor rank}}
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1x1xi32>
  return
}

// -----

func.func @f(%a: tensor<*xi32>) {
  // expected-error @+1 {{expect output tensor rank (1) to be larger}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<*xi32>) -> tensor<1xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{reduced dimension size to be 1, got 2}}
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3xi32>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @+1 {{inferred type(s) 'tensor<1x3xi32>' are incompatible}}
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x4xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{result tensor is not of integer type}}
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{axis is outside the rank}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<i32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected output shape '3', got '2'}}
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<1x1x1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1x1x1xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) {
  // expected-error @+1 {{both quantized or both not}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x1x!quant.uniform<i8:f32, 0.5>>, tensor<1x1x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @f(%a: tensor<1x1x1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1x1x1x!quant.uniform<i16:f32, 0.5>>, %c: tensor<1xi8>, %d: tensor<1xi16>) {
  // expected-error @+1 {{same widths, got 8 and 16}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x1x!quant.uniform<i8:f32, 0.5>>, tensor<1x1x1x!quant.uniform<i16:f32, 0.5>>, tensor<1xi8>, tensor<1xi16>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1xi8>, %d: tensor<1xi16>) {
  // expected-error @+1 {{expect input b and b_zp have the same element type}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x1xi8>, tensor<1x1x1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf16>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{bias and result to have same element type}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf8E5M2>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf8E5M2>) {
  // expected-error @+1 {{input and weight to have same element type}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf8E5M2>, tensor<2xf32>, tensor<1xf32>, tensor<1xf8E5M2>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xi8>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xi8>) {
  // expected-error @+1 {{float or not together}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xi8>, tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xi8>, %b: tensor<2x2x2x1xi8>, %c: tensor<2xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{i8 tensor is not i32}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xi8>, tensor<2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x2xi32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xi16>, %b: tensor<2x2x2x1xi16>, %c: tensor<2xi48>, %d: tensor<1xi16>, %e: tensor<1xi16>) {
  // expected-error @+1 {{i16 tensor is not i48}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xi16>, tensor<2x2x2x1xi16>, tensor<2xi48>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x3x3x2xi48>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf8E5M2>, %b: tensor<2x2x2x1xf8E5M2>, %c: tensor<2xf32>, %d: tensor<1xf8E5M2>, %e: tensor<1xf8E5M2>) {
  // expected-error @+1 {{f8 tensor is not f16}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf8E5M2>, tensor<2x2x2x1xf8E5M2>, tensor<2xf32>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf16>, %b: tensor<2x2x2x1xf16>, %c: tensor<2xf32>, %d: tensor<1xf16>, %e: tensor<1xf16>) {
  // expected-error @+1 {{f16 tensor is not f16/f32}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf16>, tensor<2x2x2x1xf16>, tensor<2xf32>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xbf16>, %b: tensor<2x2x2x1xbf16>, %c: tensor<2xf32>, %d: tensor<1xbf16>, %e: tensor<1xbf16>) {
  // expected-error @+1 {{bf16 tensor is not f32}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f16, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xbf16>, tensor<2x2x2x1xbf16>, tensor<2xf32>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{with exactly 2 elements}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{all dilation values to be >= 1, got 1, 0}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 0>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{wholly divisible by stride_x, got (4 - 1 + 0 + 0 - (2 - 1) * 1) / 3}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 3>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{calculated output height did not match expected: calculated=3, expected=4}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{output channels (2) or 1, got 3}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{stride values to be >= 1, got [0, 1]}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 0, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expected out_pad_right > -KW}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, 0, 0, -2>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{but got 3 != (4 - 1) * 1 + 0 + 0 + 2}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{top/bottom padding to be less than the height}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{wholly divisible by stride_y, got (4 + 0 + 0 - 2) / 3}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 3, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{calculated output width}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x3x4x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) {
  // expected-error @+1 {{integer tensor is not i32}}
  %0 = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x4x4x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<1x2x2xf32>, %b: tensor<1x2x4xf32>) {
  // expected-error @+1 {{requires the same shape for all operands and results}}
  %0, %1 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x2x2xf32>, tensor<1x2x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @f(%a: tensor<1x2x3xf32>, %b: tensor<1x2x3xf32>) {
  // expected-error @+1 {{expected width to be a power of two, got 3}}
  %0, %1 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @f(%a: tensor<1x2x2xi8>) {
  // expected-error @+1 {{requires a floating point type}}
  %0, %1 = tosa.rfft2d %a : (tensor<1x2x2xi8>) -> (tensor<*xi8>, tensor<*xi8>)
  return
}

// -----

func.func @f(%a: tensor<1x2x2xf32>) {
  // expected-error @+1 {{expected output shapes to match}}
  %0, %1 = tosa.rfft2d %a : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x3xf32>)
  return
}

// -----

func.func @f(%a: tensor<1x2x2xf32>) {
  // expected-error @+1 {{batch and height dimensions}}
  %0, %1 = tosa.rfft2d %a : (tensor<1x2x2xf32>) -> (tensor<1x4x2xf32>, tensor<*xf32>)
  return
}

// -----

func.func @f(%a: tensor<1x2x4xf32>) {
  // expected-error @+1 {{input_width / 2 + 1, got 4}}
  %0, %1 = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<*xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expect at least one input}}
  %0 = tosa.concat  {axis = 0 : i32} : () -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{expect axis to be within range}}
  %0 = tosa.concat %a {axis = 1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<2x2xi8>) {
  // expected-error @+1 {{same rank, but got 1 vs 2}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xi8>, tensor<2x2xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<2x2xi8>, %b: tensor<2x3xi8>) {
  // expected-error @+1 {{non-axis dimensions, but got 3 vs 2 at index 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x2xi8>, tensor<2x3xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{expect output rank to match}}
  %0 = tosa.concat %a {axis = 0 : i32} : (tensor<2xi8>) -> tensor<1x2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) {
  // expected-error @+1 {{requires sum of axis dimensions}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xi8>, tensor<2xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @f(%a: tensor<2x?xi8>, %b: tensor<2x2xi8>, %c: tensor<2x3xi8>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @+1 {{Cannot concat tensors with different sizes}}
  %0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<2x?xi8>, tensor<2x2xi8>, tensor<2x3xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{at most one target dimension}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{does not match result rank}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<1>) -> tensor<2x3xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{inconsistent with result shape}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[-2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{invalid tensor dimension size -2}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{cannot reshape 6 elements into 5}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<1>) -> tensor<5xi8>
  return
}

// -----

func.func @f(%a: tensor<6xi8>) {
  %s1 = tosa.const_shape {values = dense<[7, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot reshape 6 elements into 7}}
  %0 = tosa.reshape %a, %s1 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{(input rank)}}
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<2x3xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{rank to equal result tensor rank}}
  %0 = tosa.transpose %a {perms = array<i32: 0, 1>} : (tensor<2x3xi8>) -> tensor<6xi8>
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  // expected-error @+1 {{(output rank)}}
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<*xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{valid permutation indices}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x3xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{same numbers of elements}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x3xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{dim 0 to match input dim 1 with value of 3}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{inputRank: 1, outputRank: 2}}
  %0 = tosa.pad %a, %s1, %b : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<1x2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{must have 1 * 2 = 2 elements, but got 1}}
  %0 = tosa.pad %a, %s1, %b : (tensor<2xi8>, !tosa.shape<1>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %s1 = tosa.const_shape {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{must be non-negative or -1}}
  %0 = tosa.pad %a, %s1, %b : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expected 2 + 1 + 1 = 4, but got 3}}
  %0 = tosa.pad %a, %s1, %b : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{same ranks, got 1 and 2}}
  %0 = tosa.slice %a, %s1, %s2 : (tensor<2xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1x1xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{length of start}}
  %0 = tosa.slice %a, %s1, %s2 : (tensor<2xi8>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<1xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{length of size}}
  %0 = tosa.slice %a, %s1, %s2 : (tensor<2xi8>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<1xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{to have rank 1 but got 2.}}
  %0 = tosa.tile %a, %s1 : (tensor<2xi8>, !tosa.shape<2>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{same input and output tensor rank.}}
  %0 = tosa.tile %a, %s1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<1x2xi8>
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{to have length 1 but got 2.}}
  %0 = tosa.tile %a, %s1 : (tensor<*xi8>, !tosa.shape<2>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{positive integer or -1.}}
  %0 = tosa.tile %a, %s1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{non-negative reverse axis}}
  %0 = tosa.reverse %a {axis = -1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{input tensor rank (1) to be larger}}
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{rank to be equal}}
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<2xi8>) -> tensor<1x2xi8>
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  // expected-error @+1 {{output tensor rank (1) to be larger}}
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<*xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: !tosa.shape<1>) {
  // expected-error @+1 {{shape operand is not compile time resolvable}}
  %0 = tosa.reshape %a, %b : (tensor<2xi8>, !tosa.shape<1>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<1x2x3xi8>, %b: tensor<1x4xi32>) {
  // expected-error @+1 {{requires output dimension 1 to have size 4, got 5}}
  %0 = tosa.gather %a, %b : (tensor<1x2x3xi8>, tensor<1x4xi32>) -> tensor<1x5x3xi8>
  return
}

// -----

func.func @f(%a: tensor<1x2x3xi8>, %b: tensor<1x4xi32>, %c: tensor<1x4x3xi8>) {
  // expected-error @+1 {{requires dimensions K >= W, got K=2 and W=4}}
  %0 = tosa.scatter %a, %b, %c : (tensor<1x2x3xi8>, tensor<1x4xi32>, tensor<1x4x3xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @f(%a: tensor<1x2x2x1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 0, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{scale values to be > 0}}
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x2x1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{wholly divisible by scale_y_d}}
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x2x1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{calculated output width}}
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<32xf8E4M3FN>, %b: tensor<1xf8E8M0FNU>) {
  // expected-error @+1 {{input_data ('tensor<32xf8E4M3FN>') and output_data}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf8E4M3FN>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}

// -----

func.func @f(%a: tensor<33xf8E4M3FN>, %b: tensor<1xf8E8M0FNU>) {
  // expected-error @+1 {{(33) to be divisible by block_size (32)}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<33xf8E4M3FN>, tensor<1xf8E8M0FNU>) -> tensor<33xf32>
  return
}

// -----

func.func @f(%a: tensor<2x32xf8E4M3FN>, %b: tensor<3x1xf8E8M0FNU>) {
  // expected-error @+1 {{except for the last dimension}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<2x32xf8E4M3FN>, tensor<3x1xf8E8M0FNU>) -> tensor<2x32xf32>
  return
}

// -----

func.func @f(%a: tensor<32xf8E4M3FN>, %b: tensor<2xf8E8M0FNU>) {
  // expected-error @+1 {{input_scale (2) to be equal}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf8E4M3FN>, tensor<2xf8E8M0FNU>) -> tensor<32xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<1x3x1xf8E8M0FNU>, %c: tensor<*xf8E4M3FN>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{expected height of a_scale to match size 2, got 3}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>, tensor<*xf8E4M3FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2x2x32xf8E4M3FN>, %b: tensor<*xf8E8M0FNU>, %c: tensor<3x2x32xf8E4M3FN>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{got D=3 vs N=2}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x2x32xf8E4M3FN>, tensor<*xf8E8M0FNU>, tensor<3x2x32xf8E4M3FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x33xf8E4M3FN>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*xf8E4M3FN>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{C to be a multiple of block size}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x33xf8E4M3FN>, tensor<*xf8E8M0FNU>, tensor<*xf8E4M3FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<1x2x2xf8E8M0FNU>, %c: tensor<*xf8E4M3FN>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{C/block_size (32/32), got 2}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x2xf8E8M0FNU>, tensor<*xf8E4M3FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*xf8E4M3FN>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @+1 {{output shape 1, 3, 4 to be compatible with expected output shape 1, 2, ?}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<*xf8E8M0FNU>, tensor<*xf8E4M3FN>, tensor<*xf8E8M0FNU>) -> tensor<1x3x4xf32>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add_shape %s0, %s1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{result shape has different rank}}
  %0 = tosa.exp2_shape %s0 : (!tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{to contain one element}}
  %0 = tosa.dim %a {axis = 0 : i32} : (tensor<2xi8>) -> !tosa.shape<2>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{range [0, 1), got 1}}
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2xi8>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{shape ranks (2), got 3}}
  %0 = tosa.concat_shape %s0, %s1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{non-negative start index}}
  %0 = tosa.slice_shape %s0, %c1, %c2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{expected positive size}}
  %0 = tosa.slice_shape %s0, %c1, %c2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{equal to size attribute, got 1 vs 2}}
  %0 = tosa.slice_shape %s0, %c1, %c2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %s0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{input shape rank (2), got 3}}
  %0 = tosa.slice_shape %s0, %c1, %c2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{with rank 1}}
  %0 = tosa.const_shape {values = dense<1> : tensor<index>} : () -> !tosa.shape<1>
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{values (2) to be equal to the rank (3)}}
  %0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

// expected-error @+1 {{invalid rank (must be >= 0): -1}}
func.func private @f(!tosa.shape<-1>)

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{have same shape}}
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{expected tensors}}
  %0 = "tosa.const"() <{values = dense<1> : vector<2xi8>}> : () -> tensor<2xi8>
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{same attr/result element types}}
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<u8:f32, 1.0>>
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{'condition' must be a size 1 tensor}}
  %0 = tosa.cond_if %x : tensor<2xi1> -> tensor<i1> {
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{require same shapes for 'else_graph' results}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i1> {
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %x : tensor<2xi1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{require same element type for 'then_graph' results}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i8> {
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{'then_graph' arguments (0) and 'input_list' (1)}}
  %0 = tosa.cond_if %c (%a = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{expected as many input types as operands}}
  tosa.while_loop (%a = %c) : () -> () {
    tosa.yield %c : tensor<i1>
  } do {
    tosa.yield %c : tensor<i1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{only have one result}}
  %0 = tosa.while_loop (%a = %c) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %a, %a : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{'cond_graph' result must be a size 1 tensor}}
  %0 = tosa.while_loop (%a = %x) : (tensor<2xi1>) -> tensor<2xi1> {
    tosa.yield %a : tensor<2xi1>
  } do {
  ^bb0(%a: tensor<2xi1>):
    tosa.yield %a : tensor<2xi1>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xi1>) {
  // expected-error @+1 {{'v' has not been declared by 'tosa.variable'}}
  %0 = tosa.variable_read @v : tensor<i1>
  return
}

// -----

tosa.variable @v : tensor<3xi1>
func.func @f(%x: tensor<2xi1>) {
  // expected-error @+1 {{require same shapes for 'input1'}}
  tosa.variable_write @v, %x : tensor<2xi1>
  return
}

// -----

// expected-error @+1 {{expected ranked type}}
tosa.variable @v : tensor<*xi8> func.func private @f()

// -----

// expected-error @+1 {{expected shaped type}}
tosa.variable @v : i8 func.func private @f()

// -----

// expected-error @+1 {{expected Typed attr}}
tosa.variable @v = [1] func.func private @f()
