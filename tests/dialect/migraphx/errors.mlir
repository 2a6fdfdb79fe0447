// RUN: rocmlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: !migraphx.shaped<2xf32, 1>, %b: !migraphx.shaped<3xf32, 1>) {
  // expected-error @+1 {{all of {inA, inB, output} have same shape}}
  %0 = migraphx.add %a, %b : <2xf32, 1>, <3xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{have same element type}}
  %0 = migraphx.exp %a : <2xf32, 1> -> <2xf16, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xi8, 1>) {
  // expected-error @+1 {{only support floating point}}
  %0 = migraphx.exp %a : <2xi8, 1> -> <2xi8, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xi1, 1>, %b: !migraphx.shaped<2xi1, 1>) {
  // expected-error @+1 {{integers of more than one bit}}
  %0 = migraphx.sub %a, %b : <2xi1, 1>, <2xi1, 1> -> <2xi1, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xi32, 1>, %b: !migraphx.shaped<2xf32, 1>, %c: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{operand #0 must be !migraphx.shaped of 8-bit integer values}}
  %0 = migraphx.where %a, %b, %c : <2xi32, 1>, <2xf32, 1>, <2xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x3xf32, 3x1>, %b: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{scale of shape [2] cannot be broadcast}}
  %0 = migraphx.quantizelinear %a, %b : <2x3xf32, 3x1>, <2xf32, 1> -> <2x3xi8, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>, %b: !migraphx.shaped<2xf32, 1>, %c: !migraphx.shaped<2xi32, 1>) {
  // expected-error @+1 {{output and bias must have the same element type}}
  %0 = migraphx.quantizelinear %a, %b, %c : <2xf32, 1>, <2xf32, 1>, <2xi32, 1> -> <2xi8, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xi8, 1>) {
  // expected-error @+1 {{axis out of range}}
  %0 = migraphx.unpack %a {axis = 1} : <2xi8, 1> -> <4xi8, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xi8, 1>) {
  // expected-error @+1 {{half the length}}
  %0 = migraphx.unpack %a {axis = 0} : <2xi8, 1> -> <2xi8, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x3xf32, 3x1>) {
  // expected-error @+1 {{[0, 0] is not a permutation}}
  %0 = migraphx.transpose %a {permutation = [0, 0]} : <2x3xf32, 3x1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x3xf32, 3x1>) {
  // expected-error @+1 {{result shape [2, 3] does not match the inferred shape [3, 2]}}
  %0 = migraphx.transpose %a {permutation = [1, 0]} : <2x3xf32, 3x1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x3xf32, 3x1>) {
  // expected-error @+1 {{element counts do not match}}
  %0 = migraphx.reshape %a {dims = [-1]} : <2x3xf32, 3x1> -> <5xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{end is greater than input shape}}
  %0 = migraphx.slice %a {axes = [0], starts = [1], ends = [3]} : <2xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{axes is greater than input rank}}
  %0 = migraphx.slice %a {axes = [1], starts = [0], ends = [1]} : <2xf32, 1> -> <1xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<3xf32, 1>) {
  // expected-error @+1 {{cannot broadcast the shape [3] to [2, 3] from axis 2}}
  %0 = migraphx.broadcast %a {axis = 2, out_lens = [2, 3]} : <3xf32, 1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{cannot broadcast}}
  %0 = migraphx.multibroadcast %a {out_lens = [2, 3]} : <2xf32, 1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x3xf32, 3x1>, %b: !migraphx.shaped<2x3xf32, 3x1>) {
  // expected-error @+1 {{contraction dimension mismatch}}
  %0 = migraphx.dot %a, %b : <2x3xf32, 3x1>, <2x3xf32, 3x1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2x1x1xf32, 1x1x1>, %b: !migraphx.shaped<3x1x1xf32, 1x1x1>) {
  // expected-error @+1 {{batch dimension mismatch}}
  %0 = migraphx.dot %a, %b : <2x1x1xf32, 1x1x1>, <3x1x1xf32, 1x1x1> -> <2x1x1xf32, 1x1x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x1xf8E5M2, 1x1>, %b: !migraphx.shaped<1x1xf8E5M2, 1x1>) {
  // expected-error @+1 {{cannot accumulate floating-point operands}}
  %0 = migraphx.quant_dot %a, %b : <1x1xf8E5M2, 1x1>, <1x1xf8E5M2, 1x1> -> <1x1xi32, 1x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x3x2xf32, 6x2x1>) {
  // expected-error @+1 {{does not fit 2 channels in 1 groups}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0], stride = [1], dilation = [1], group = 1} : <1x2x4xf32, 8x4x1>, <1x3x2xf32, 6x2x1> -> <1x1x3xf32, 3x3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x2x5xf32, 10x5x1>) {
  // expected-error @+1 {{does not fit the padded image}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0], stride = [1], dilation = [1], group = 1} : <1x2x4xf32, 8x4x1>, <1x2x5xf32, 10x5x1> -> <1x1x1xf32, 1x1x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x2x2xf32, 4x2x1>) {
  // expected-error @+1 {{the inferred shape [1, 1, 3]}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0], stride = [1], dilation = [1], group = 1} : <1x2x4xf32, 8x4x1>, <1x2x2xf32, 4x2x1> -> <1x1x4xf32, 4x4x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x2x2xf32, 4x2x1>) {
  // expected-error @+1 {{each entry of stride must be from 1}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0], stride = [0], dilation = [1], group = 1} : <1x2x4xf32, 8x4x1>, <1x2x2xf32, 4x2x1> -> <1x1x3xf32, 3x3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x2x2xf32, 4x2x1>) {
  // expected-error @+1 {{padding has 3 entries}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0, 0], stride = [1], dilation = [1], group = 1} : <1x2x4xf32, 8x4x1>, <1x2x2xf32, 4x2x1> -> <1x1x3xf32, 3x3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x2x4xf32, 8x4x1>, %b: !migraphx.shaped<1x2x2xf32, 4x2x1>) {
  // expected-error @+1 {{group must be positive}}
  %0 = migraphx.convolution %a, %b {padding = [0, 0], stride = [1], dilation = [1], group = 0} : <1x2x4xf32, 8x4x1>, <1x2x2xf32, 4x2x1> -> <1x1x3xf32, 3x3x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<1x1x3xf32, 3x3x1>, %b: !migraphx.shaped<1x2x2xf32, 4x2x1>) {
  // expected-error @+1 {{the convolution of the result}}
  %0 = migraphx.backwards_data_convolution %a, %b {padding = [0, 0], stride = [1], dilation = [1], group = 1} : <1x1x3xf32, 3x3x1>, <1x2x2xf32, 4x2x1> -> <1x2x5xf32, 10x5x1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{axis 1 is out of range for an input of rank 1}}
  %0 = migraphx.softmax %a {axis = 1} : <2xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @f(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @+1 {{listed twice}}
  %0 = migraphx.reduce_sum %a {axes = [0, -1]} : <2xf32, 1> -> <1xf32, 1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not in standard shape}}
  %0 = migraphx.literal(dense<[1, 2]> : tensor<2xi8>) : <2xi8, 2>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{element type 'i8' does not match}}
  %0 = migraphx.literal(dense<1> : tensor<2xi8>) : <2xf32, 1>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{must have the same shape}}
  %0 = migraphx.mlir.as.underlying.shape %t : tensor<2xf32> to <3xf32, 1>
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{expected ','}}
  // expected-error @+1 {{list in non-scalar migraphx.shaped type}}
  %0 = migraphx.literal(dense<1> : tensor<2xi8>) : <2xi8>
  return
}

// -----

func.func @padding_mode(%x: !migraphx.shaped<1x1x3xf32, 3x3x1>) {
  // expected-error @below {{padding_mode 1 is not supported: use 0, and give the amounts in padding}}
  %r = migraphx.convolution %x, %x {dilation = [1], group = 1 : i64, padding = [0, 0], padding_mode = 1 : i64, stride = [1]}
    : <1x1x3xf32, 3x3x1>, <1x1x3xf32, 3x3x1> -> <1x1x1xf32, 1x1x1>
  return
}

// -----

func.func @convolution_of_matrices(%a: !migraphx.shaped<2x2xf32, 2x1>) {
  // expected-error @below {{'migraphx.convolution' op input, filter and result must have the same rank, of at least 3}}
  migraphx.convolution %a, %a {dilation = [], group = 1 : i64, padding = [], stride = []} : <2x2xf32, 2x1>, <2x2xf32, 2x1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @dot_of_vectors(%a: !migraphx.shaped<2xf32, 1>) {
  // expected-error @below {{'migraphx.dot' op expect operand to have rank greater or equal to 2}}
  migraphx.dot %a, %a : <2xf32, 1>, <2xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @dot_gives_other_shape(%a: !migraphx.shaped<2x2xf32, 2x1>) {
  // expected-error @below {{'migraphx.dot' op result type is inconsistent with input shapes}}
  migraphx.dot %a, %a : <2x2xf32, 2x1>, <2x2xf32, 2x1> -> <2x3xf32, 3x1>
  return
}

// -----

func.func @one_side_scaled(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>, %s: !migraphx.shaped<2x2xf8E8M0FNU, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op both scaleA and scaleB must be provided or neither}}
  migraphx.quant_dot %a scaled by %s, %a : !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, !migraphx.shaped<2x2xf4E2M1FN, 2x1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @f4_without_scales(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op Quant Dot ops requires scales to be provided to use f4E2M1FN element type}}
  migraphx.quant_dot %a, %a : !migraphx.shaped<2x2xf4E2M1FN, 2x1>, !migraphx.shaped<2x2xf4E2M1FN, 2x1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @literal_of_other_shape() {
  // expected-error @below {{'migraphx.literal' op non-splat literals must have a value that matches the literal's logical shape}}
  migraphx.literal (dense<[1, 2]> : tensor<2xi32>) : <3xi32, 1>
  return
}

// -----

func.func @elements_are_vectors(%a: f32) {
  // expected-error @below {{custom op 'migraphx.relu' migraphx.shaped type cannot have elements of type 'vector<2xf32>'}}
  migraphx.relu %a : <2xvector<2xf32>, 1> -> <2xf32, 1>
  return
}

// -----

func.func @shape_without_element(%a: f32) {
  // expected-error @below {{expected non-function type}}
  // expected-error @below {{custom op 'migraphx.relu' expected shaped dimension list with type}}
  migraphx.relu %a : <2x, 1> -> <2xf32, 1>
  return
}

// -----

func.func @reshape_of_dynamic(%a: !migraphx.shaped<?xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op Dynamic shapes are not supported}}
  migraphx.reshape %a {dims = [4]} : <?xf32, 1> -> <4xf32, 1>
  return
}

// -----

func.func @scale_of_other_rank(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>, %s: !migraphx.shaped<2xf8E8M0FNU, 1>, %b: !migraphx.shaped<2x2xf4E2M1FN, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op scaleA shape must have the same number of dimensions as the input types}}
  migraphx.quant_dot %a scaled by %s, %b scaled by %s : !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2xf8E8M0FNU, 1>, !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2xf8E8M0FNU, 1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @scale_of_other_shape(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>, %s: !migraphx.shaped<2x3xf8E8M0FNU, 3x1>, %b: !migraphx.shaped<2x2xf4E2M1FN, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op scaleA shape must have the same dimensions as the input types}}
  migraphx.quant_dot %a scaled by %s, %b scaled by %s : !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x3xf8E8M0FNU, 3x1>, !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x3xf8E8M0FNU, 3x1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @scaled_inputs_differ(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>, %s: !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, %b: !migraphx.shaped<2x2xi8, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op input types must have the same element type}}
  migraphx.quant_dot %a scaled by %s, %b scaled by %s : !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, !migraphx.shaped<2x2xi8, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @scaled_integers(%a: !migraphx.shaped<2x2xi8, 2x1>, %s: !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, %b: !migraphx.shaped<2x2xi8, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op Scaled quant dot ops only support f4E2M1FN element type}}
  migraphx.quant_dot %a scaled by %s, %b scaled by %s : !migraphx.shaped<2x2xi8, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, !migraphx.shaped<2x2xi8, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1> -> !migraphx.shaped<2x2xf32, 2x1>
  return
}

// -----

func.func @scaled_result_is_integer(%a: !migraphx.shaped<2x2xf4E2M1FN, 2x1>, %s: !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, %b: !migraphx.shaped<2x2xf4E2M1FN, 2x1>) {
  // expected-error @below {{'migraphx.quant_dot' op result type must be a float32 type for scaled quant dot ops}}
  migraphx.quant_dot %a scaled by %s, %b scaled by %s : !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1>, !migraphx.shaped<2x2xf4E2M1FN, 2x1> scaled by !migraphx.shaped<2x2xf8E8M0FNU, 2x1> -> !migraphx.shaped<2x2xi32, 2x1>
  return
}

// -----

func.func @reshape_lists_too_few_sizes(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op number of dims (1) does not match result rank (2)}}
  migraphx.reshape %a {dims = [4]} : <4xf32, 1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @reshape_infers_two_sizes(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op expected at most one target dimension to be -1}}
  migraphx.reshape %a {dims = [-1, -1]} : <4xf32, 1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @reshape_infers_beside_zero(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op Cannot mix missing dimensions with zero dimension}}
  migraphx.reshape %a {dims = [-1, 0]} : <4xf32, 1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @reshape_to_negative_size(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op Non -1 negative values are not supported}}
  migraphx.reshape %a {dims = [-2, 2]} : <4xf32, 1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @reshape_disagrees_with_result(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.reshape' op dimValue: 4 inconsistent with result dimension 2}}
  migraphx.reshape %a {dims = [4, 1]} : <4xf32, 1> -> <2x2xf32, 2x1>
  return
}

// -----

func.func @slice_lacks_end(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op axes, starts, and ends must have the same size}}
  migraphx.slice %a {axes = [0], starts = [0], ends = []} : <4xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @slice_changes_rank(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op input and output shapes must have the same rank}}
  migraphx.slice %a {axes = [0], starts = [0], ends = [2]} : <4xf32, 1> -> <2x1xf32, 1x1>
  return
}

// -----

func.func @slice_from_negative(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op all attribute must non non-negative}}
  migraphx.slice %a {axes = [0], starts = [-1], ends = [1]} : <4xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @slice_repeats_axis(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op axis 0 is listed twice}}
  migraphx.slice %a {axes = [0, 0], starts = [0, 0], ends = [2, 2]} : <4xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @slice_ends_at_start(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op start is greater or equal to end}}
  migraphx.slice %a {axes = [0], starts = [2], ends = [2]} : <4xf32, 1> -> <2xf32, 1>
  return
}

// -----

func.func @slice_gives_other_size(%a: !migraphx.shaped<4xf32, 1>) {
  // expected-error @below {{'migraphx.slice' op input shape and attribute does not infer output shape}}
  migraphx.slice %a {axes = [0], starts = [0], ends = [3]} : <4xf32, 1> -> <2xf32, 1>
  return
}
