// Each function gives the same values before and after each pass, and no tosa operation is left.

// DEFINE: %{passes} = tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(%{passes}))' -o %t
// RUN: FileCheck %s --implicit-check-not=tosa. < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// SAME: functions that behave the same: 125

// CHECK: linalg.generic

func.func @abs(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.abs %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @ceil(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.ceil %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @floor(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.floor %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @cos(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.cos %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @sin(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.sin %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @exp(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.exp %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @log(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.log %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @erf(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.erf %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @tanh(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.tanh %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @reciprocal(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.reciprocal %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @rsqrt(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.rsqrt %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @sigmoid(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.sigmoid %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @identity(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.identity %a : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @abs_i32(%a: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.abs %a : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @clz_i32(%a: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.clz %a : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @bitwise_not_i32(%a: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.bitwise_not %a : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @logical_not(%a: tensor<3xi1>) -> tensor<3xi1> {
  %0 = tosa.logical_not %a : (tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

func.func @add(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @sub(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.sub %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @pow(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.pow %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @maximum(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.maximum %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @minimum(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.minimum %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @add_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.add %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @sub_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.sub %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @intdiv_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.intdiv %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @maximum_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.maximum %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @minimum_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.minimum %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @bitwise_and_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.bitwise_and %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @bitwise_or_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.bitwise_or %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @bitwise_xor_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.bitwise_xor %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @logical_left_shift_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.logical_left_shift %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @logical_right_shift_i32(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.logical_right_shift %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @logical_and(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %0 = tosa.logical_and %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

func.func @logical_or(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %0 = tosa.logical_or %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

func.func @logical_xor(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %0 = tosa.logical_xor %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

func.func @equal_f32(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = tosa.equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @equal_i8(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi1> {
  %0 = tosa.equal %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @greater_f32(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = tosa.greater %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @greater_i8(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi1> {
  %0 = tosa.greater %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @greater_equal_f32(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %0 = tosa.greater_equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @greater_equal_i8(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi1> {
  %0 = tosa.greater_equal %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @greater_unsigned(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xi1> {
  %0 = tosa.greater %a, %b : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @maximum_unsigned(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xui8> {
  %0 = tosa.maximum %a, %b : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

func.func @minimum_ignore(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.minimum %a, %b {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @shift_right(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.arithmetic_right_shift %a, %b {round = false} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @shift_right_round(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @select(%a: tensor<1x3xi1>, %b: tensor<2x1xf16>, %c: tensor<2x3xf16>) -> tensor<2x3xf16> {
  %0 = tosa.select %a, %b, %c : (tensor<1x3xi1>, tensor<2x1xf16>, tensor<2x3xf16>) -> tensor<2x3xf16>
  return %0 : tensor<2x3xf16>
}

func.func @add_dynamic(%a: tensor<?x1x?xf32>, %b: tensor<?x?x1xf32>) -> tensor<?x?x?xf32> {
  %0 = tosa.add %a, %b : (tensor<?x1x?xf32>, tensor<?x?x1xf32>) -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

func.func @clamp(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %a {min_val = -1.0 : f32, max_val = 2.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @clamp_ignore(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %a {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @clamp_unsigned(%a: tensor<4xui8>) -> tensor<4xui8> {
  %0 = tosa.clamp %a {min_val = 3 : ui8, max_val = 200 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

func.func @mul(%a: tensor<3xf32>, %b: tensor<1xf32>) -> tensor<3xf32> {
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c2 : (tensor<3xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @mul_widening(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi32> {
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c2 : (tensor<3xi8>, tensor<3xi8>, tensor<1xi8>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @mul_shifted(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: tensor<1xi8>) -> tensor<3xi32> {
  %0 = tosa.mul %a, %b, %c : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @negate(%a: tensor<3xf32>) -> tensor<3xf32> {
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.negate %a, %c1, %c2 : (tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @negate_i8(%a: tensor<3xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<3xi8> {
  %0 = tosa.negate %a, %b, %c : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}

func.func @negate_i16(%a: tensor<3xi16>) -> tensor<3xi16> {
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.negate %a, %c1, %c2 : (tensor<3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<3xi16>
  return %0 : tensor<3xi16>
}

func.func @negate_i32(%a: tensor<3xi32>) -> tensor<3xi32> {
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.negate %a, %c1, %c2 : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @cast_f32_i8(%a: tensor<6xf32>) -> tensor<6xi8> {
  %0 = tosa.cast %a : (tensor<6xf32>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

func.func @cast_f32_i32(%a: tensor<6xf32>) -> tensor<6xi32> {
  %0 = tosa.cast %a : (tensor<6xf32>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

func.func @cast_f16_i32(%a: tensor<6xf16>) -> tensor<6xi32> {
  %0 = tosa.cast %a : (tensor<6xf16>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

func.func @cast_f32_ui8(%a: tensor<6xf32>) -> tensor<6xui8> {
  %0 = tosa.cast %a : (tensor<6xf32>) -> tensor<6xui8>
  return %0 : tensor<6xui8>
}

func.func @cast_f32_i1(%a: tensor<6xf32>) -> tensor<6xi1> {
  %0 = tosa.cast %a : (tensor<6xf32>) -> tensor<6xi1>
  return %0 : tensor<6xi1>
}

func.func @cast_i8_i1(%a: tensor<6xi8>) -> tensor<6xi1> {
  %0 = tosa.cast %a : (tensor<6xi8>) -> tensor<6xi1>
  return %0 : tensor<6xi1>
}

func.func @cast_i1_i8(%a: tensor<6xi1>) -> tensor<6xi8> {
  %0 = tosa.cast %a : (tensor<6xi1>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

func.func @cast_i1_f32(%a: tensor<6xi1>) -> tensor<6xf32> {
  %0 = tosa.cast %a : (tensor<6xi1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

func.func @cast_i32_i8(%a: tensor<6xi32>) -> tensor<6xi8> {
  %0 = tosa.cast %a : (tensor<6xi32>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

func.func @cast_i8_i32(%a: tensor<6xi8>) -> tensor<6xi32> {
  %0 = tosa.cast %a : (tensor<6xi8>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

func.func @cast_ui8_f32(%a: tensor<6xui8>) -> tensor<6xf32> {
  %0 = tosa.cast %a : (tensor<6xui8>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

func.func @cast_i32_f16(%a: tensor<6xi32>) -> tensor<6xf16> {
  %0 = tosa.cast %a : (tensor<6xi32>) -> tensor<6xf16>
  return %0 : tensor<6xf16>
}

func.func @cast_f16_bf16(%a: tensor<6xf16>) -> tensor<6xbf16> {
  %0 = tosa.cast %a : (tensor<6xf16>) -> tensor<6xbf16>
  return %0 : tensor<6xbf16>
}

func.func @cast_f32_f16(%a: tensor<6xf32>) -> tensor<6xf16> {
  %0 = tosa.cast %a : (tensor<6xf32>) -> tensor<6xf16>
  return %0 : tensor<6xf16>
}

func.func @rescale(%a: tensor<6xi32>, %b: tensor<1xi8>) -> tensor<6xi8> {
  %c1 = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<33> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %a, %c1, %c2, %c3, %b {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<6xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

func.func @rescale_channels(%a: tensor<?x2xi8>, %b: tensor<1xi8>) -> tensor<?x2xi16> {
  %c1 = "tosa.const"() <{values = dense<[1073741824, 1200000000]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c2 = "tosa.const"() <{values = dense<[30, 32]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %a, %c1, %c2, %b, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<?x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<?x2xi16>
  return %0 : tensor<?x2xi16>
}

func.func @rescale_narrow(%a: tensor<6xi48>) -> tensor<6xi16> {
  %c1 = "tosa.const"() <{values = dense<19689> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c2 = "tosa.const"() <{values = dense<15> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %c4 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %a, %c1, %c2, %c3, %c4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<6xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<6xi16>
  return %0 : tensor<6xi16>
}

func.func @table_i8(%a: tensor<4xi8>, %b: tensor<256xi8>) -> tensor<4xi8> {
  %0 = tosa.table %a, %b : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @table_i16(%a: tensor<4xi16>, %b: tensor<513xi16>) -> tensor<4xi32> {
  %0 = tosa.table %a, %b : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func @reduce_sum(%a: tensor<2x3x2xf32>) -> tensor<2x1x2xf32> {
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3x2xf32>) -> tensor<2x1x2xf32>
  return %0 : tensor<2x1x2xf32>
}

func.func @reduce_sum_i32(%a: tensor<?x3xi32>) -> tensor<?x1xi32> {
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

func.func @reduce_product(%a: tensor<2x3x2xf32>) -> tensor<2x1x2xf32> {
  %0 = tosa.reduce_product %a {axis = 1 : i32} : (tensor<2x3x2xf32>) -> tensor<2x1x2xf32>
  return %0 : tensor<2x1x2xf32>
}

func.func @reduce_product_i32(%a: tensor<?x3xi32>) -> tensor<?x1xi32> {
  %0 = tosa.reduce_product %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

func.func @reduce_max(%a: tensor<2x3x2xf32>) -> tensor<2x1x2xf32> {
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3x2xf32>) -> tensor<2x1x2xf32>
  return %0 : tensor<2x1x2xf32>
}

func.func @reduce_max_i32(%a: tensor<?x3xi32>) -> tensor<?x1xi32> {
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

func.func @reduce_min(%a: tensor<2x3x2xf32>) -> tensor<2x1x2xf32> {
  %0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<2x3x2xf32>) -> tensor<2x1x2xf32>
  return %0 : tensor<2x1x2xf32>
}

func.func @reduce_min_i32(%a: tensor<?x3xi32>) -> tensor<?x1xi32> {
  %0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

func.func @reduce_max_ignore(%a: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %0 = tosa.reduce_max %a {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

func.func @reduce_min_unsigned(%a: tensor<3xui8>) -> tensor<1xui8> {
  %0 = tosa.reduce_min %a {axis = 0 : i32} : (tensor<3xui8>) -> tensor<1xui8>
  return %0 : tensor<1xui8>
}

func.func @reduce_all(%a: tensor<3xi1>) -> tensor<1xi1> {
  %0 = tosa.reduce_all %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

func.func @reduce_any(%a: tensor<3xi1>) -> tensor<1xi1> {
  %0 = tosa.reduce_any %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

func.func @argmax(%a: tensor<3x4xf32>) -> tensor<3xi32> {
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<3x4xf32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @argmax_ignore(%a: tensor<2x8xf32>) -> tensor<8xi32> {
  %0 = tosa.argmax %a {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x8xf32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

func.func @argmax_i8(%a: tensor<?xi8>) -> tensor<i32> {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<?xi8>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @reverse(%a: tensor<2x?xi8>) -> tensor<2x?xi8> {
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2x?xi8>) -> tensor<2x?xi8>
  return %0 : tensor<2x?xi8>
}

func.func @tile(%a: tensor<2x?x2xi8>) -> tensor<4x?x2xi8> {
  %s1 = tosa.const_shape {values = dense<[2, 3, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.tile %a, %s1 : (tensor<2x?x2xi8>, !tosa.shape<3>) -> tensor<4x?x2xi8>
  return %0 : tensor<4x?x2xi8>
}

func.func @transpose(%a: tensor<2x?x3xi8>) -> tensor<3x2x?xi8> {
  %0 = tosa.transpose %a {perms = array<i32: 2, 0, 1>} : (tensor<2x?x3xi8>) -> tensor<3x2x?xi8>
  return %0 : tensor<3x2x?xi8>
}

func.func @concat(%a: tensor<2x?xi8>, %b: tensor<2x3xi8>) -> tensor<2x?xi8> {
  %0 = tosa.concat %a, %b {axis = 1 : i32} : (tensor<2x?xi8>, tensor<2x3xi8>) -> tensor<2x?xi8>
  return %0 : tensor<2x?xi8>
}

func.func @pad(%a: tensor<2x?xi8>, %b: tensor<1xi8>) -> tensor<3x?xi8> {
  %s1 = tosa.const_shape {values = dense<[1, 0, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.pad %a, %s1, %b : (tensor<2x?xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x?xi8>
  return %0 : tensor<3x?xi8>
}

func.func @slice(%a: tensor<3x?xi8>) -> tensor<2x?xi8> {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %a, %s1, %s2 : (tensor<3x?xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x?xi8>
  return %0 : tensor<2x?xi8>
}

func.func @reshape(%a: tensor<2x3xi8>) -> tensor<3x2xi8> {
  %s1 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %s1 : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

func.func @reshape_dynamic(%a: tensor<?x6xi8>) -> tensor<2x?x3xi8> {
  %s1 = tosa.const_shape {values = dense<[2, -1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %a, %s1 : (tensor<?x6xi8>, !tosa.shape<3>) -> tensor<2x?x3xi8>
  return %0 : tensor<2x?x3xi8>
}

func.func @reshape_to_scalar(%a: tensor<1x?xi8>) -> tensor<i8> {
  %s1 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %0 = tosa.reshape %a, %s1 : (tensor<1x?xi8>, !tosa.shape<0>) -> tensor<i8>
  return %0 : tensor<i8>
}

func.func @reshape_of_scalar(%a: tensor<i8>) -> tensor<?x1xi8> {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %s1 : (tensor<i8>, !tosa.shape<2>) -> tensor<?x1xi8>
  return %0 : tensor<?x1xi8>
}

func.func @gather(%a: tensor<2x3x?xf32>) -> tensor<2x2x?xf32> {
  %c1 = "tosa.const"() <{values = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.gather %a, %c1 : (tensor<2x3x?xf32>, tensor<2x2xi32>) -> tensor<2x2x?xf32>
  return %0 : tensor<2x2x?xf32>
}

func.func @scatter(%a: tensor<2x3x?xf32>, %b: tensor<2x2x?xf32>) -> tensor<2x3x?xf32> {
  %c1 = "tosa.const"() <{values = dense<[[2, 0], [1, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.scatter %a, %c1, %b : (tensor<2x3x?xf32>, tensor<2x2xi32>, tensor<2x2x?xf32>) -> tensor<2x3x?xf32>
  return %0 : tensor<2x3x?xf32>
}

func.func @resize_nearest(%a: tensor<1x2x3x1xi8>) -> tensor<1x4x5x1xi8> {
  %s1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x1xi8>
  return %0 : tensor<1x4x5x1xi8>
}

func.func @resize_i8(%a: tensor<1x2x3x1xi8>) -> tensor<1x4x5x1xi32> {
  %s1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x1xi32>
  return %0 : tensor<1x4x5x1xi32>
}

func.func @resize_f32(%a: tensor<1x?x2x1xf32>) -> tensor<1x?x4x1xf32> {
  %s1 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x?x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x4x1xf32>
  return %0 : tensor<1x?x4x1xf32>
}

func.func @fft(%a: tensor<1x2x4xf32>, %b: tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>) {
  %0, %1 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %0, %1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

func.func @inverse_fft(%a: tensor<1x2x2xf32>, %b: tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %0, %1 = tosa.fft2d %a, %b {inverse = true} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  return %0, %1 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

func.func @rfft(%a: tensor<1x2x?xf32>) -> (tensor<1x2x?xf32>, tensor<1x2x?xf32>) {
  %0, %1 = tosa.rfft2d %a : (tensor<1x2x?xf32>) -> (tensor<1x2x?xf32>, tensor<1x2x?xf32>)
  return %0, %1 : tensor<1x2x?xf32>, tensor<1x2x?xf32>
}

func.func @matmul(%a: tensor<2x2x?xf32>, %b: tensor<2x?x3xf32>) -> tensor<2x2x3xf32> {
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c2, %c3 : (tensor<2x2x?xf32>, tensor<2x?x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

func.func @matmul_i8(%a: tensor<1x2x3xi8>, %b: tensor<1x3x2xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) -> tensor<1x2x2xi32> {
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x2x3xi8>, tensor<1x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

func.func @matmul_bf16(%a: tensor<1x2x3xbf16>, %b: tensor<1x3x2xbf16>) -> tensor<1x2x2xbf16> {
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %0 = tosa.matmul %a, %b, %c2, %c3 : (tensor<1x2x3xbf16>, tensor<1x3x2xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x2x2xbf16>
  return %0 : tensor<1x2x2xbf16>
}

func.func @conv2d(%a: tensor<1x4x3x2xf32>, %b: tensor<2x2x2x2xf32>, %c: tensor<2xf32>) -> tensor<1x3x2x2xf32> {
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %c3, %c4 {acc_type = f32, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x4x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x2xf32>
  return %0 : tensor<1x3x2x2xf32>
}

func.func @conv2d_i8(%a: tensor<1x?x2x2xi8>, %b: tensor<2x2x1x2xi8>, %c: tensor<1xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x?x2x2xi32> {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x?x2x2xi8>, tensor<2x2x1x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x2x2xi32>
  return %0 : tensor<1x?x2x2xi32>
}

func.func @conv2d_i16(%a: tensor<1x2x2x2xi16>, %b: tensor<1x2x2x2xi8>, %c: tensor<1xi48>, %d: tensor<1xi8>) -> tensor<1x1x1x1xi48> {
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.conv2d %a, %b, %c, %c3, %d {acc_type = i48, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x2xi16>, tensor<1x2x2x2xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x1x1x1xi48>
  return %0 : tensor<1x1x1x1xi48>
}

func.func @conv3d(%a: tensor<1x2x2x3x1xf16>, %b: tensor<2x2x1x2x1xf16>, %c: tensor<2xf16>) -> tensor<1x2x2x2x2xf16> {
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.conv3d %a, %b, %c, %c3, %c4 {acc_type = f32, pad = array<i64: 1, 0, 0, 0, 0, 1>, stride = array<i64: 1, 1, 2>, dilation = array<i64: 1, 1, 1>} : (tensor<1x2x2x3x1xf16>, tensor<2x2x1x2x1xf16>, tensor<2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x2x2xf16>
  return %0 : tensor<1x2x2x2x2xf16>
}

func.func @depthwise(%a: tensor<?x3x2x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<4xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<?x2x2x4xi32> {
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<?x3x2x2xi8>, tensor<2x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2x4xi32>
  return %0 : tensor<?x2x2x4xi32>
}

func.func @transpose_conv2d(%a: tensor<1x2x?x2xi8>, %b: tensor<2x3x2x2xi8>, %c: tensor<2xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x5x?x2xi32> {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = i32, out_pad = array<i64: -1, 1, 1, 0>, stride = array<i64: 2, 3>} : (tensor<1x2x?x2xi8>, tensor<2x3x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x?x2xi32>
  return %0 : tensor<1x5x?x2xi32>
}

func.func @max_pool(%a: tensor<1x2x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>} : (tensor<1x2x3x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

func.func @max_pool_ignore(%a: tensor<1x2x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, nan_mode = IGNORE} : (tensor<1x2x3x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

func.func @max_pool_i8(%a: tensor<1x?x3x1xi8>) -> tensor<1x?x2x1xi8> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>} : (tensor<1x?x3x1xi8>) -> tensor<1x?x2x1xi8>
  return %0 : tensor<1x?x2x1xi8>
}

func.func @max_pool_unsigned(%a: tensor<1x2x3x1xui8>) -> tensor<1x2x2x1xui8> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>} : (tensor<1x2x3x1xui8>) -> tensor<1x2x2x1xui8>
  return %0 : tensor<1x2x2x1xui8>
}

func.func @avg_pool(%a: tensor<1x?x3x1xf32>) -> tensor<1x?x2x1xf32> {
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.avg_pool2d %a, %c1, %c2 {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, acc_type = f32} : (tensor<1x?x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x2x1xf32>
  return %0 : tensor<1x?x2x1xf32>
}

func.func @avg_pool_i8(%a: tensor<1x2x5x2xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<1x2x3x2xi8> {
  %0 = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, acc_type = i32} : (tensor<1x2x5x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x2xi8>
  return %0 : tensor<1x2x3x2xi8>
}
