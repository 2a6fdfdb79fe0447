// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @traits_are_a_number(%m: memref<4xf32>) {
  // expected-error @below {{custom op 'linalg.generic' invalid kind of attribute specified}}
  linalg.generic 3 outs(%m : memref<4xf32>)
  return
}

// -----

func.func @traits_lack_iterators(%m: memref<4xf32>) {
  // expected-error @below {{custom op 'linalg.generic' expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} outs(%m : memref<4xf32>)
  return
}

// -----

func.func @unknown_dialect_attribute(%x: f32) {
  // expected-error @below {{attribute '"linalg.tiled"' not supported by the linalg dialect}}
  arith.negf %x {linalg.tiled} : f32
  return
}

// -----

func.func @yield_in_scf_region() {
  scf.execute_region {
    // expected-error @below {{'linalg.yield' op expected parent op with LinalgOp interface}}
    linalg.yield
  }
  return
}

// -----

func.func @yield_in_parent_of_two_regions(%c: i1) {
  scf.if %c {
    // expected-error @below {{'linalg.yield' op expected single non-empty parent region}}
    "linalg.yield"() : () -> ()
  }
  return
}

// -----

func.func @yield_of_other_element(%m: memref<4xf32>, %n: i32) {
  linalg.map outs(%m : memref<4xf32>) (%out: f32) {
    // expected-error @below {{'linalg.yield' op type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
    linalg.yield %n : i32
  }
  return
}

// -----

func.func @index_past_last_loop(%m: memref<4xf32>) {
  linalg.map outs(%m : memref<4xf32>) (%out: f32) {
    // expected-error @below {{'linalg.index' op expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    linalg.index 1 : index
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @mapper_lacks_argument(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.map' op expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @mapper_takes_other_element(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.map' op expected element type of input 'f32' to match bbArg type 'i8'}}
  linalg.map ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) (%in: i8, %out: f32) {
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @reduce_inputs_differ(%m: memref<4xf32>, %a: memref<5xf32>, %o: memref<f32>) {
  // expected-error @below {{'linalg.reduce' op expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce ins(%m, %a : memref<4xf32>, memref<5xf32>) outs(%o, %o : memref<f32>, memref<f32>) dimensions = [0] (%in0: f32, %in1: f32, %out0: f32, %out1: f32) {
    linalg.yield %in0, %in1 : f32, f32
  }
  return
}

// -----

func.func @reduce_keeps_rank(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.reduce' op number of dimensions after reduction 0 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_to_other_size(%a: memref<2x3xf32>, %m: memref<4xf32>) {
  // expected-error @below {{'linalg.reduce' op init dimensions [4] doesn't match input dimensions after reduction [3]}}
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%m : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @reducer_lacks_argument(%m: memref<4xf32>, %o: memref<f32>) {
  // expected-error @below {{'linalg.reduce' op mismatching number of operands and block arguments}}
  linalg.reduce ins(%m : memref<4xf32>) outs(%o : memref<f32>) dimensions = [0] (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @reducer_takes_other_element(%m: memref<4xf32>, %o: memref<f32>) {
  // expected-error @below {{'linalg.reduce' op input element type 'f32' does not match corresponding block argument type 'i8'}}
  linalg.reduce ins(%m : memref<4xf32>) outs(%o : memref<f32>) dimensions = [0] (%in: i8, %out: f32) {
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @fill_with_other_element(%x: f64, %m: memref<4xf32>) {
  // expected-error @below {{'linalg.fill' op expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%x : f64) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @elementwise_kind_is_malformed(%m: memref<4xf32>) {
  // expected-error @below {{expected ::mlir::linalg::ElementwiseKind to be one of: exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf, add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf, select}}
  // expected-error @below {{failed to parse ElementwiseKindAttr parameter 'value' which is to be a `::mlir::linalg::ElementwiseKind`}}
  // expected-error @below {{custom op 'linalg.elementwise' expected operation 'kind' attribute}}
  linalg.elementwise kind=#linalg.elementwise_kind<cube> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @elementwise_kind_is_a_number(%m: memref<4xf32>) {
  // expected-error @below {{custom op 'linalg.elementwise' expected ElementwiseKind attribute}}
  linalg.elementwise kind=3 ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @elementwise_lacks_input(%m: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  // expected-error @below {{custom op 'linalg.elementwise' [parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  // expected-error @below {{custom op 'linalg.elementwise' unable to parse elemwise op}}
  return
}

// -----

func.func @elementwise_into_scalar(%x: f32) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : f32) outs(%x : f32)
  // expected-error @below {{custom op 'linalg.elementwise' return type needs to be shaped type}}
  return
}

// -----

func.func @transpose_changes_rank(%m: memref<4xf32>, %o: memref<2x2xf32>) {
  // expected-error @below {{'linalg.transpose' op input rank 1 does not match init rank 2}}
  linalg.transpose ins(%m : memref<4xf32>) outs(%o : memref<2x2xf32>) permutation = [0]
  return
}

// -----

func.func @permutation_too_long(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.transpose' op size of permutation 2 does not match the argument rank 1}}
  linalg.transpose ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @transpose_keeps_shape(%a: memref<2x3xf32>) {
  // expected-error @below {{'linalg.transpose' op dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 3}}
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_adds_too_few(%m: memref<4xf32>, %o: memref<4x2x2xf32>) {
  // expected-error @below {{'linalg.broadcast' op input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 3}}
  linalg.broadcast ins(%m : memref<4xf32>) outs(%o : memref<4x2x2xf32>) dimensions = [1]
  return
}

// -----

func.func @broadcast_past_last_dimension(%m: memref<4xf32>, %o: memref<4x2xf32>) {
  // expected-error @below {{'linalg.broadcast' op dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%m : memref<4xf32>) outs(%o : memref<4x2xf32>) dimensions = [2]
  return
}

// -----

func.func @broadcast_changes_size(%m: memref<4xf32>, %o: memref<5x2xf32>) {
  // expected-error @below {{'linalg.broadcast' op input dim 0 should match init dim 0. input: 4, init: 5}}
  linalg.broadcast ins(%m : memref<4xf32>) outs(%o : memref<5x2xf32>) dimensions = [1]
  return
}

// -----

func.func @sum_of_float_and_integer(%m: memref<4xf32>, %a: memref<4xi32>) {
  // expected-error @below {{custom op 'linalg.add' Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%m, %a : memref<4xf32>, memref<4xi32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @strides_are_a_string(%a: memref<1x1x1xf32>) {
  // expected-error @below {{custom op 'linalg.conv_1d_nwc_wcf' 'linalg.conv_1d_nwc_wcf' op attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = "two"} ins(%a, %a : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%a : memref<1x1x1xf32>)
  return
}

// -----

func.func @cast_property_is_a_number(%m: memref<4xf32>) {
  // expected-error @below {{invalid properties {cast = 3 : i64, operandSegmentSizes = array<i32: 1, 1>} for op linalg.copy: Invalid attribute `cast` in property conversion: 3 : i64}}
  linalg.copy <{cast = 3}> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @cached_filter_map_is_a_sum(%m: memref<4xf32>, %k: memref<1xf32>) {
  // expected-error @below {{expected output/filter indexing maps to be projected permutations}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0)>]} ins(%m, %k : memref<4xf32>, memref<1xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @cached_input_map_is_a_product(%m: memref<4xf32>, %k: memref<1xf32>) {
  // expected-error @below {{unexpected input index map for convolutions}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(d0, d1) -> (d0 floordiv 2)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>]} ins(%m, %k : memref<4xf32>, memref<1xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @subscript_below_zero(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.generic' op unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 - 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^body(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @copy_to_longer_buffer(%m: memref<4xf32>, %o: memref<5xf32>) {
  // expected-error @below {{'linalg.copy' op inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.copy ins(%m : memref<4xf32>) outs(%o : memref<5xf32>)
  return
}

// -----

func.func @generic_without_body(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.generic' op expects to have 1 region with 1 block}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {}
  return
}

// -----

func.func @body_takes_other_element(%m: memref<4xf32>, %x: f32) {
  // expected-error @below {{'linalg.generic' op expected type of bb argument #0 ('i8') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^body(%out: i8):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @fill_of_tensor_without_result(%x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{'linalg.fill' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @fill_gives_other_tensor(%x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{'linalg.fill' op expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @fill_without_value(%m: memref<4xf32>) {
  // expected-error @below {{expected op with 1 input and 1 output}}
  "linalg.fill"(%m) <{operandSegmentSizes = array<i32: 0, 1>}> ({
  ^body(%out: f32):
    linalg.yield %out : f32
  }) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @output_is_a_vector(%v: vector<f32>) {
  // expected-error @below {{'linalg.generic' op expected that operand #0 is a tensor or a memref}}
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%v : vector<f32>) {
  ^body(%out: vector<f32>):
    linalg.yield %out : vector<f32>
  }
  return
}
