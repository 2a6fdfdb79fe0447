// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{invalid zero tile factor}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %t inner_dims_pos = [2] inner_tiles = [2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %t outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.pack %t outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2, 2, 2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2, 2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{packed rank != (unpacked rank + num tiling factors), got 3 != 4}}
  %0 = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [3] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>) {
  // expected-error @below {{expected 'tensor<6x2x2xf32>' for the packed domain value, got 'tensor<3x4x2xf32>'}}
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %p: tensor<3x4x2xf32>, %k: i32) {
  // expected-error @below {{'linalg.pack' op expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %t padding_value(%k : i32) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%p: tensor<3x4x2xf32>, %n: tensor<5x4xf32>) {
  // expected-error @below {{'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %n inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<5x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %r: tensor<4x4x?xf32>, %i: index) {
  // expected-error @below {{'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %r : tensor<6x4xf32> -> tensor<4x4x?xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %q: tensor<3x4x?xf32>) {
  // expected-error @below {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.unpack %q inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<3x4x?xf32> -> tensor<6x4xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>) {
  // expected-error @below {{'linalg.softmax' op incorrect dimension specified}}
  %0 = linalg.softmax dimension(2) ins(%t : tensor<6x4xf32>) outs(%t : tensor<6x4xf32>) -> tensor<6x4xf32>
  return
}

// -----

func.func @f(%t: tensor<6x4xf32>, %n: tensor<5x4xf32>) {
  // expected-error @below {{'linalg.softmax' op incompatible output shape}}
  %0 = linalg.softmax dimension(0) ins(%n : tensor<5x4xf32>) outs(%t : tensor<6x4xf32>) -> tensor<6x4xf32>
  return
}

// -----

func.func @f(%g: tensor<1x3x3x1xf32>, %h: tensor<1x2x3x1xf32>) {
  // expected-error @below {{'linalg.winograd_filter_transform' op expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%h : tensor<1x2x3x1xf32>) outs(%g : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  return
}

// -----

func.func @f(%g: tensor<1x3x3x1xf32>, %o: tensor<1x1x1x1xf32>) {
  // expected-error @below {{'linalg.winograd_filter_transform' op expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%o : tensor<1x1x1x1xf32>) outs(%g : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  return
}

// -----

func.func @f(%g: tensor<1x3x3x1xf32>) {
  // expected-error @below {{'linalg.winograd_filter_transform' op the output shape is not expected}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%g : tensor<1x3x3x1xf32>) outs(%g : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  return
}

// -----

func.func @f(%g: tensor<1x3x3x1xf32>, %v: tensor<4x4x1x1x1x1xf32>) {
  // expected-error @below {{'linalg.winograd_input_transform' op the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%g : tensor<1x3x3x1xf32>) outs(%v : tensor<4x4x1x1x1x1xf32>) -> tensor<4x4x1x1x1x1xf32>
  return
}

// -----

func.func @f(%o: tensor<1x1x1x1xf32>, %w: tensor<3x4x1x1x1x1xf32>) {
  // expected-error @below {{'linalg.winograd_output_transform' op expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%w : tensor<3x4x1x1x1x1xf32>) outs(%o : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%o: tensor<1x1x1x1xf32>, %v: tensor<4x4x1x1x1x1xf32>) {
  // expected-error @below {{'linalg.winograd_output_transform' op the output shape is not expected}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%v : tensor<4x4x1x1x1x1xf32>) outs(%o : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}
