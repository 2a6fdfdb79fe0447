// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @transpose_has_extra_row(%a: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{input matrix columns count must be equal to output matrix rows count}}
  spirv.Transpose %a : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @transpose_changes_float(%a: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{input and output matrices must have the same component type}}
  spirv.Transpose %a : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf16>>
  return
}

// -----

func.func @scaling_by_other_float(%a: !spirv.matrix<2 x vector<2xf32>>, %b: f16) {
  // expected-error @below {{'spirv.MatrixTimesScalar' op input matrix components' type and scaling value must have the same type}}
  spirv.MatrixTimesScalar %a, %b : !spirv.matrix<2 x vector<2xf32>>, f16
  return
}

// -----

func.func @vector_longer_than_column(%a: vector<3xf32>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op number of components in vector must equal the number of components in each column in matrix}}
  spirv.VectorTimesMatrix %a, %b : vector<3xf32>, !spirv.matrix<2 x vector<2xf32>> -> vector<2xf32>
  return
}

// -----

func.func @result_longer_than_row(%a: vector<2xf32>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op number of columns in matrix must equal the number of components in result}}
  spirv.VectorTimesMatrix %a, %b : vector<2xf32>, !spirv.matrix<2 x vector<2xf32>> -> vector<3xf32>
  return
}

// -----

func.func @vector_times_matrix_of_other_float(%a: vector<2xf32>, %b: !spirv.matrix<2 x vector<2xf16>>) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op matrix must be a matrix with the same component type as the component type in result}}
  spirv.VectorTimesMatrix %a, %b : vector<2xf32>, !spirv.matrix<2 x vector<2xf16>> -> vector<2xf32>
  return
}

// -----

func.func @vector_longer_than_row(%a: !spirv.matrix<2 x vector<2xf32>>, %b: vector<3xf32>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op matrix columns (2) must match vector operand size (3)}}
  spirv.MatrixTimesVector %a, %b : !spirv.matrix<2 x vector<2xf32>>, vector<3xf32> -> vector<2xf32>
  return
}

// -----

func.func @result_longer_than_column(%a: !spirv.matrix<2 x vector<2xf32>>, %b: vector<2xf32>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op result size (3) must match the matrix rows (2)}}
  spirv.MatrixTimesVector %a, %b : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<3xf32>
  return
}

// -----

func.func @matrix_of_other_float_times_vector(%a: !spirv.matrix<2 x vector<2xf16>>, %b: vector<2xf32>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op matrix and result element types must match}}
  spirv.MatrixTimesVector %a, %b : !spirv.matrix<2 x vector<2xf16>>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @inner_sizes_differ(%a: !spirv.matrix<3 x vector<2xf32>>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{left matrix columns' count must be equal to the right matrix rows' count}}
  spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<3 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  return
}

// -----

func.func @product_has_extra_column(%a: !spirv.matrix<2 x vector<2xf32>>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{right and result matrices must have equal columns' count}}
  spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  return
}

// -----

func.func @right_of_other_float(%a: !spirv.matrix<2 x vector<2xf32>>, %b: !spirv.matrix<2 x vector<2xf16>>) {
  // expected-error @below {{right and result matrices' component type must be the same}}
  spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf16>> -> !spirv.matrix<2 x vector<2xf32>>
  return
}

// -----

func.func @left_of_other_float(%a: !spirv.matrix<2 x vector<2xf16>>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{left and result matrices' component type must be the same}}
  spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<2xf16>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  return
}

// -----

func.func @product_has_extra_row(%a: !spirv.matrix<2 x vector<2xf32>>, %b: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{left and result matrices must have equal rows' count}}
  spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  return
}
