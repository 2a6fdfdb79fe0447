// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  %r = vector.extract %a[1] : vector<f32> from vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  %r = "vector.extract"(%a) <{static_position = array<i64: -9223372036854775808>}> : (vector<3xf32>) -> f32
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  %r = vector.extract %a[1, 1] : f32 from vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %r = vector.extract %a[3] : f32 from vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.extract' op inferred type(s) 'vector<3xf32>' are incompatible with return type(s) of operation 'vector<2xf32>'}}
  // expected-error @below {{'vector.extract' op failed to infer returned types}}
  %r = vector.extract %a[1] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<f32>, %b: vector<3xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the source operand}}
  %r = vector.insert %a, %b[0] : vector<f32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: f32, %b: vector<3xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute of rank no greater than dest vector rank}}
  %r = vector.insert %a, %b[0, 0] : f32 into vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: vector<2x3xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  %r = vector.insert %a, %b[0, 0] : vector<3xf32> into vector<2x3xf32>
  return
}

// -----

func.func @f(%a: f32, %b: vector<2x3xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute rank to match the dest vector rank}}
  %r = vector.insert %a, %b[0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @f(%a: f32, %b: vector<2x3xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute #2 to be a non-negative integer smaller than the corresponding dest vector dimension}}
  %r = vector.insert %a, %b[0, -2] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{custom op 'vector.from_elements' number of operands and types do not match: got 2 operands and 3 types}}
  %r = vector.from_elements %a, %a : vector<3xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{custom op 'vector.from_elements' 'dest' must be fixed-length vector of any type values, but got 'vector<[1]xf32>'}}
  %r = vector.from_elements %a : vector<[1]xf32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %r = "vector.from_elements"(%a) : (i32) -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{'vector.to_elements' op failed to verify that shaped type 'source' matches 'elements' element count and types}}
  %r = "vector.to_elements"(%a) : (vector<2xf32>) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.step' op result #0 must be vector of index values of ranks 1, but got 'vector<3xi32>'}}
  %r = vector.step : vector<3xi32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @below {{'vector.broadcast' op source type is not a vector}}
  %r = vector.broadcast %a : tensor<3xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.broadcast' op source rank higher than destination rank}}
  %r = vector.broadcast %a : vector<2x3xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<[3]xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch ([3] vs. 3)}}
  %r = vector.broadcast %a : vector<[3]xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.broadcast' op failed to verify that source operand and result have same element type}}
  %r = vector.broadcast %a : vector<3xf32> to vector<3xf16>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2x1xf32>) {
  // expected-error @below {{'vector.shuffle' op rank mismatch}}
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<2x1xf32>) -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<1x2xf32>, %b: vector<1x3xf32>) {
  // expected-error @below {{'vector.shuffle' op dimension mismatch}}
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<1x2xf32>, vector<1x3xf32>) -> vector<1x2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.shuffle' op invalid mask length}}
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64>}> : (vector<2xf32>, vector<2xf32>) -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.shuffle' op mask length mismatch}}
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.shuffle' op mask index #1 out of range}}
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 5>}> : (vector<2xf32>, vector<3xf32>) -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs}}
  %r = "vector.interleave"(%a, %b) : (vector<3xf32>, vector<3xf32>) -> vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %r:2 = vector.deinterleave %a : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.transpose' op vector result rank mismatch: 1}}
  %r = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<6xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.transpose' op transposition length mismatch: 1}}
  %r = vector.transpose %a, [1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.transpose' op transposition index out of range: -1}}
  %r = vector.transpose %a, [1, -1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.transpose' op duplicate position index: 1}}
  %r = vector.transpose %a, [1, 1] : vector<2x3xf32> to vector<3x3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.transpose' op dimension size mismatch at: 1}}
  %r = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets, sizes and strides attributes of same size}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [1, 1], strides = [1]} : vector<5xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets attribute of rank no greater than vector rank}}
  %r = vector.extract_strided_slice %a {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<5xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets dimension 0 to be confined to [0, 5)}}
  %r = vector.extract_strided_slice %a {offsets = [5], sizes = [1], strides = [1]} : vector<5xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sizes dimension 0 to be confined to [1, 6)}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<5xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [1], strides = [2]} : vector<5xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sum(offsets, sizes) dimension 0 to be confined to [1, 6)}}
  %r = vector.extract_strided_slice %a {offsets = [3], sizes = [3], strides = [1]} : vector<5xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<5xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected result type to be 'vector<3xf32>'}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [3], strides = [1]} : vector<5xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<[5]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (3 vs 5)}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [3], strides = [1]} : vector<[5]xf32> to vector<[3]xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<5xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected offsets of same size as destination vector rank}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1]} : vector<2xf32> into vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<5xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected strides of same size as source vector rank}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1, 1]} : vector<2xf32> into vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<1x2xf32>, %b: vector<5xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected source rank to be no greater than destination rank}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<5xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 0 to be confined to [1, 6)}}
  %r = vector.insert_strided_slice %a, %b {offsets = [4], strides = [1]} : vector<2xf32> into vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<[5]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xf32> into vector<[5]xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>, %b: vector<[5]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (2 vs 5)}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[5]xf32>
  return
}

// -----

func.func @f(%a: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  %r = vector.scalable.extract %a[3] : vector<2xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.insert' op failed to verify that position is a multiple of the source length.}}
  %r = vector.scalable.insert %a, %b[3] : vector<2xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<2xi32>, %b: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.insert' op failed to verify that all of {valueToStore, dest} have same element type}}
  %r = vector.scalable.insert %a, %b[0] : vector<2xi32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<6xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different source and result element types}}
  %r = vector.shape_cast %a : vector<6xf32> to vector<6xi32>
  return
}

// -----

func.func @f(%a: vector<6xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of elements at source (6) and result (4)}}
  %r = vector.shape_cast %a : vector<6xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%a: vector<6xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of scalable dims at source (0) and result (1)}}
  %r = vector.shape_cast %a : vector<6xf32> to vector<2x[3]xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.bitcast' op dimension size mismatch at: 0}}
  %r = vector.bitcast %a : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  %r = vector.bitcast %a : vector<3xf32> to vector<3xi16>
  return
}

// -----

func.func @f(%a: vector<f32>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the 0-D vector element types must be equal}}
  %r = vector.bitcast %a : vector<f32> to vector<index>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{'vector.bitcast' op failed to verify that all of {source, result} have same rank}}
  %r = vector.bitcast %a : vector<2xf32> to vector<1x2xf32>
  return
}

// -----

func.func @f(%a: memref<3xf32, strided<[2]>>) {
  // expected-error @below {{'vector.type_cast' op expects operand to be a memref with identity layout}}
  %r = vector.type_cast %a : memref<3xf32, strided<[2]>> to memref<vector<3xf32>>
  return
}

// -----

func.func @f(%a: memref<3x2xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result to be a memref with identity layout}}
  %r = vector.type_cast %a : memref<3x2xf32> to memref<3xvector<2xf32>, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<3xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result in same memory space}}
  %r = vector.type_cast %a : memref<3xf32> to memref<vector<3xf32>, 1>
  return
}

// -----

func.func @f(%a: memref<3xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<vector<3xi32>>'}}
  %r = vector.type_cast %a : memref<3xf32> to memref<vector<3xi32>>
  return
}

// -----

func.func @f(%a: memref<3xf32>) {
  // expected-error @below {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<vector<4xf32>>'}}
  %r = vector.type_cast %a : memref<3xf32> to memref<vector<4xf32>>
  return
}
