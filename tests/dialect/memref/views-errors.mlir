// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @metadata_of_unranked(%m: memref<*xf32>) {
  // expected-error @below {{'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<*xf32>'}}
  "memref.extract_strided_metadata"(%m) : (memref<*xf32>) -> (memref<f32>, index)
  return
}

// -----

func.func @collapse_with_extra_group(%m: memref<2x2xf32>) {
  // expected-error @below {{'memref.collapse_shape' op invalid number of reassociation groups: found 2, expected 1}}
  memref.collapse_shape %m [[0], [1]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @group_past_last_dimension(%m: memref<2x2xf32>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation index 2 is out of bounds}}
  memref.collapse_shape %m [[0, 1, 2]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @static_group_becomes_dynamic(%m: memref<2x2xf32>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<?xf32>
  return
}

// -----

func.func @four_elements_collapse_to_one(%m: memref<4xf32>) {
  // expected-error @below {{'memref.collapse_shape' op rank 0 memrefs can only be extended/collapsed with/from ones}}
  memref.collapse_shape %m [] : memref<4xf32> into memref<f32>
  return
}

// -----

func.func @groups_omit_a_dimension(%m: memref<2x2x1xf32>) {
  // expected-error @below {{'memref.collapse_shape' op expanded rank (3) inconsistent with number of reassociation indices (2)}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2x1xf32> into memref<4xf32>
  return
}

// -----

func.func @expand_lowers_rank(%m: memref<2x2xf32>) {
  // expected-error @below {{'memref.expand_shape' op has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  memref.expand_shape %m [[0], [1]] output_shape [4] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @expand_drops_strides(%m: memref<4xf32, strided<[3]>>) {
  // expected-error @below {{'memref.expand_shape' op expected expanded type to be 'memref<2x2xf32, strided<[6, 3]>>' but found 'memref<2x2xf32>'}}
  memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[3]>> into memref<2x2xf32>
  return
}

// -----

func.func @expand_with_needless_size(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{'memref.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  "memref.expand_shape"(%m, %i) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 2>}> : (memref<4xf32>, index) -> memref<2x2xf32>
  return
}

// -----

func.func @collapse_raises_rank(%m: memref<4xf32>) {
  // expected-error @below {{'memref.collapse_shape' op has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  memref.collapse_shape %m [[0]] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @collapse_across_gap(%m: memref<2x2xf32, strided<[5, 1]>>) {
  // expected-error @below {{'memref.collapse_shape' op invalid source layout map or collapsing non-contiguous dims}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[5, 1]>> into memref<4xf32>
  return
}

// -----

func.func @collapse_drops_offset(%m: memref<2x2xf32, strided<[2, 1], offset: 3>>) {
  // expected-error @below {{'memref.collapse_shape' op expected collapsed type to be 'memref<4xf32, strided<[1], offset: 3>>' but found 'memref<4xf32>'}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[2, 1], offset: 3>> into memref<4xf32>
  return
}

// -----

func.func @reinterpret_in_other_space(%m: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for source type 'memref<4xf32>' and result memref type 'memref<4xf32, 1>'}}
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @reinterpret_as_other_element(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified for source type 'memref<4xf32>' and result memref type 'memref<4xi32>'}}
  memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @reshape_to_other_element(%m: memref<4xf32>, %s: memref<1xindex>) {
  // expected-error @below {{'memref.reshape' op element types of source and destination memref types should be the same}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xindex>) -> memref<4xi32>
  return
}

// -----

func.func @reshape_from_strided(%m: memref<4xf32, strided<[2]>>, %s: memref<1xindex>) {
  // expected-error @below {{'memref.reshape' op source memref type should have identity affine map}}
  memref.reshape %m(%s) : (memref<4xf32, strided<[2]>>, memref<1xindex>) -> memref<4xf32>
  return
}

// -----

func.func @reshape_to_strided(%m: memref<4xf32>, %s: memref<1xindex>) {
  // expected-error @below {{'memref.reshape' op result memref type should have identity affine map}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xindex>) -> memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @reshape_by_shape_of_unknown_length(%m: memref<4xf32>, %s: memref<?xindex>) {
  // expected-error @below {{'memref.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<?xindex>) -> memref<4xf32>
  return
}

// -----

func.func @reshape_by_shape_too_long(%m: memref<4xf32>, %s: memref<2xindex>) {
  // expected-error @below {{'memref.reshape' op length of shape operand differs from the result's memref rank}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<2xindex>) -> memref<4xf32>
  return
}

// -----

func.func @subview_in_other_space(%m: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<4xf32>' and subview memref type 'memref<2xf32, 1>'}}
  memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @subview_of_unstrided(%m: memref<4xf32, affine_map<(d0) -> (d0 mod 3)>>) {
  // expected-error @below {{base type 'memref<4xf32, affine_map<(d0) -> (d0 mod 3)>>' is not strided}}
  memref.subview %m[0] [2] [1] : memref<4xf32, affine_map<(d0) -> (d0 mod 3)>> to memref<2xf32>
  return
}

// -----

func.func @subview_raises_rank(%m: memref<4xf32>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<2x1xf32>'}}
  memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2x1xf32>
  return
}

// -----

func.func @subview_of_other_element(%m: memref<4xf32>) {
  // expected-error @below {{expected result element type to be 'f32', but got 'memref<2xi32>'}}
  memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xi32>
  return
}

// -----

func.func @subview_at_a_string(%m: memref<4xf32>) {
  // expected-error @below {{custom op 'memref.subview' expected integer value}}
  // expected-error @below {{custom op 'memref.subview' expected SSA value or integer}}
  memref.subview %m["zero"] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_at_negative_offset(%m: memref<4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  memref.subview %m[-1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_with_extra_offset(%m: memref<4xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  memref.subview %m[0, 0] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_with_extra_stride(%m: memref<4xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 2) so the rank of the result type is well-formed.}}
  memref.subview %m[0] [2] [1, 1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @transpose_repeats_dimension(%m: memref<2x2xf32>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map}}
  memref.transpose %m (d0, d1) -> (d0, d0) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @transpose_of_other_rank(%m: memref<4xf32>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map of same rank as the input}}
  memref.transpose %m (d0, d1) -> (d1, d0) : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @view_of_strided(%m: memref<16xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{unsupported map for base memref type 'memref<16xi8, strided<[2]>>'}}
  memref.view %m[%i][] : memref<16xi8, strided<[2]>> to memref<2xf32>
  return
}

// -----

func.func @view_as_strided(%m: memref<16xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<2xf32, strided<[2]>>'}}
  memref.view %m[%i][] : memref<16xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @view_in_other_space(%m: memref<16xi8>, %i: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<16xi8>' and view memref type 'memref<2xf32, 1>'}}
  memref.view %m[%i][] : memref<16xi8> to memref<2xf32, 1>
  return
}
