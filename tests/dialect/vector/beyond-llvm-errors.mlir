// Input that LLVM 22 crashes on, or reads past the end of something for.
// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @one_type(%a: vector<2xf32>, %s: f32) {
  // expected-error @below {{custom op 'vector.contract' expected two operand types}}
  %r = vector.contract {} %a, %a, %s : vector<2xf32> into f32
  return
}

// -----

func.func @iterator_is_a_number(%a: vector<2xf32>, %s: f32) {
  // expected-error @below {{custom op 'vector.contract' unexpected iterator_type (1 : i64)}}
  %r = vector.contract {iterator_types = [1]} %a, %a, %s : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @map_is_a_number(%a: vector<2xf32>, %s: f32) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to be an affine map}}
  %r = vector.contract {indexing_maps = [1, 2, 3], iterator_types = ["reduction"]} %a, %a, %s : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @permutation_is_a_number(%m: memref<4xf32>, %i: index, %s: f32) {
  // expected-error @below {{attribute 'permutation_map' failed to satisfy constraint: AffineMap attribute}}
  %r = vector.transfer_read %m[%i], %s {permutation_map = 1} : memref<4xf32>, vector<2xf32>
  return
}

// -----

func.func @position_without_a_value(%v: vector<2xf32>, %s: f32) {
  // expected-error @below {{'vector.insert' op mismatch between dynamic and static positions}}
  %r = "vector.insert"(%s, %v) <{static_position = array<i64: -9223372036854775808>}> : (f32, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @too_many_elements(%v: vector<4000000000xf32>) {
  // expected-error @below {{'vector.to_elements' op cannot have more than 1048576 results}}
  vector.to_elements %v : vector<4000000000xf32>
  return
}

// -----

func.func @shuffle_of_scalars(%s: f32) {
  // expected-error @below {{'vector.shuffle' op requires vector operands}}
  %r = vector.shuffle %s, %s [0] : f32, f32
  return
}

// -----

func.func @insert_of_a_memref(%m: memref<4xf16>, %v: vector<4xf16>) {
  // expected-error @below {{expected a scalar or a vector as the source operand}}
  %0 = vector.insert %m, %v [0] : memref<4xf16> into vector<4xf16>
  return
}

// -----

func.func @outer_product_with_memref(%v: vector<2xf16>, %m: memref<2xf16>) {
  // expected-error @below {{expected a vector or a scalar for operand #2}}
  %0 = vector.outerproduct %v, %m : vector<2xf16>, memref<2xf16>
  return
}

// -----

func.func @scatter_to_memref_with_result(%m: memref<4xi1>, %i: index, %v: vector<4xi1>) {
  // expected-error @below {{expected a result only for a tensor base, and of its type}}
  %0 = vector.scatter %m[%i] [%v], %v, %v : memref<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1> -> tensor<4xi1>
  return
}
