// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @matmul_broadcasts_along_rows(%a: memref<2xf32>, %b: memref<2x2xf32>, %o: memref<2x2xf32>) {
  // expected-error @below {{'linalg.matmul' op Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<2xf32>, memref<2x2xf32>) outs(%o : memref<2x2xf32>)
  return
}

// -----

func.func @left_indexed_by_column(%a: memref<2x2x2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2x2xf32>)
  return
}

// -----

func.func @left_of_rank_four(%a: memref<2x2x2x2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<2x2x2x2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2x2xf32>)
  return
}

// -----

func.func @batch_is_not_first(%a: memref<2x2x2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2x2xf32>)
  return
}

// -----

func.func @batch_matmul_broadcasts_along_rows(%a: memref<2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2x2xf32>)
  return
}

// -----

func.func @output_lacks_batch(%a: memref<2x2x2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op expects 3 dims, but got (2).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>] ins(%a, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2xf32>)
  return
}

// -----

func.func @output_is_transposed(%a: memref<2x2x2xf32>, %b: memref<2x2x2xf32>, %o: memref<2x2x2xf32>) {
  // expected-error @below {{'linalg.batch_matmul' op Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%a, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%o : memref<2x2x2xf32>)
  return
}

// -----

func.func @contract_with_two_maps(%a: memref<2xf32>, %b: memref<2xf32>, %o: memref<f32>) {
  // expected-error @below {{'linalg.contract' op expected the number of indexing_map (2) to be equal to the number of input/output operands (3)}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>] ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @contract_with_a_sum_as_subscript(%a: memref<2xf32>, %b: memref<2xf32>, %o: memref<2xf32>) {
  // expected-error @below {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(m, k) -> (m + k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%o : memref<2xf32>)
  return
}

// -----

func.func @contract_map_of_other_rank(%a: memref<2x2xf32>, %b: memref<2xf32>, %o: memref<f32>) {
  // expected-error @below {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : memref<2x2xf32>, memref<2xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @contract_subscripts_a_scalar(%a: f32, %b: memref<2xf32>, %o: memref<f32>) {
  // expected-error @below {{affine_map specifies shaped access while operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : f32, memref<2xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @contract_maps_differ_in_loops(%a: memref<2xf32>, %b: memref<2xf32>, %o: memref<f32>) {
  // expected-error @below {{iteration spaces of provided affine_maps differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k, m) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @contract_with_unused_loop(%a: memref<2xf32>, %b: memref<2xf32>, %o: memref<f32>) {
  // expected-error @below {{iteration space dim at index 1 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(k, m) -> (k)>, affine_map<(k, m) -> (k)>, affine_map<(k, m) -> ()>] ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @contract_sums_nothing(%a: memref<2xf32>, %b: memref<2xf32>, %o: memref<2xf32>) {
  // expected-error @below {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(m) -> (m)>, affine_map<(m) -> (m)>, affine_map<(m) -> (m)>] ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%o : memref<2xf32>)
  return
}

// -----

func.func @matmul_with_a_sum_as_subscript(%a: memref<?x?xf32>) {
  // expected-error @below {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m + n, n)>] ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @contract_without_maps(%m: memref<4xf32>, %o: f32) {
  // expected-error @below {{custom op 'linalg.contract' expected 'indexing_maps' attribute}}
  linalg.contract ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%o : memref<f32>)
  return
}

// -----

func.func @matmul_map_is_a_number(%a: f32) {
  // expected-error @below {{custom op 'linalg.matmul' element of indexing_maps array is not an affine_map}}
  linalg.matmul indexing_maps = [1, 2, 3] ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  return
}

// -----

func.func @batch_matmul_map_is_a_number(%a: f32) {
  // expected-error @below {{custom op 'linalg.batch_matmul' expected affine map attribute}}
  linalg.batch_matmul indexing_maps = [1, 2, 3] ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @dot_with_two_outputs(%m: memref<4xf32>, %o: memref<f32>) {
  // expected-error @below {{expected op with 2 inputs and 1 output}}
  "linalg.dot"(%m, %m, %o) <{operandSegmentSizes = array<i32: 1, 2>}> ({
  ^body(%in: f32, %out0: f32, %out1: f32):
    linalg.yield %in, %in : f32, f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @contract_with_two_operands(%m: memref<4xf32>) {
  // expected-error @below {{expected op with 2 inputs and 1 output}}
  "linalg.contract"(%m, %m) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], operandSegmentSizes = array<i32: 1, 1>}> ({
  ^body(%in: f32, %out: f32):
    linalg.yield %in : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
