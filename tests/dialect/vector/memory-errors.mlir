// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<3xi1>, %d: vector<3xi32>) {
  // expected-error @below {{'vector.maskedload' op base and result element type should match}}
  %r = vector.maskedload %a[%b], %c, %d : memref<9xf32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return
}

// -----

func.func @f(%a: memref<9x9xf32>, %b: index, %c: vector<3xi1>, %d: vector<3xf32>) {
  // expected-error @below {{'vector.maskedload' op requires 2 indices}}
  %r = vector.maskedload %a[%b], %c, %d : memref<9x9xf32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<2xi1>, %d: vector<3xf32>) {
  // expected-error @below {{'vector.maskedload' op expected result shape to match mask shape}}
  %r = vector.maskedload %a[%b], %c, %d : memref<9xf32>, vector<2xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<3xi1>, %d: vector<2xf32>) {
  // expected-error @below {{'vector.maskedload' op expected pass_thru of same type as result type}}
  %r = vector.maskedload %a[%b], %c, %d : memref<9xf32>, vector<3xi1>, vector<2xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<2xi1>, %d: vector<3xf32>) {
  // expected-error @below {{'vector.expandload' op expected result dim to match mask dim}}
  %r = vector.expandload %a[%b], %c, %d : memref<9xf32>, vector<2xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<[3]xi1>, %d: vector<[3]xf32>) {
  // expected-error @below {{'vector.expandload' op operand #2 must be fixed-length vector of 1-bit signless integer values, but got 'vector<[3]xi1>'}}
  %r = vector.expandload %a[%b], %c, %d : memref<9xf32>, vector<[3]xi1>, vector<[3]xf32> into vector<[3]xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index) {
  // expected-error @below {{custom op 'vector.load' 'vector.load' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %r = vector.load %a[%b] {alignment = 3} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>, %b: index, %c: vector<3xi32>, %d: vector<3xi1>, %e: vector<3xf32>) {
  // expected-error @below {{'vector.gather' op requires base to be a memref or ranked tensor type}}
  %r = vector.gather %a[%b][%c], %d, %e : tensor<*xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<2xi32>, %d: vector<3xi1>, %e: vector<3xf32>) {
  // expected-error @below {{'vector.gather' op expected result dim to match indices dim}}
  %r = vector.gather %a[%b][%c], %d, %e : memref<9xf32>, vector<2xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: vector<3xi32>, %d: vector<2xi1>, %e: vector<3xf32>) {
  // expected-error @below {{'vector.gather' op expected result dim to match mask dim}}
  %r = vector.gather %a[%b][%c], %d, %e : memref<9xf32>, vector<3xi32>, vector<2xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9x9xf32>, %b: index, %c: vector<3xi32>, %d: vector<3xi1>, %e: vector<3xf32>) {
  // expected-error @below {{'vector.gather' op requires 2 indices}}
  %r = vector.gather %a[%b][%c], %d, %e : memref<9x9xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' requires two types}}
  %r = vector.transfer_read %a[%b], %c : memref<9xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' requires memref or ranked tensor type}}
  %r = vector.transfer_read %a[%b], %c : tensor<*xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' requires vector type}}
  %r = vector.transfer_read %a[%b], %c : memref<9xf32>, f32
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' expected a custom permutation_map when rank(source) != rank(destination)}}
  %r = vector.transfer_read %a[%b], %c : memref<9xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9xvector<2x3xf32>>, %b: index, %c: vector<2x3xf32>, %d: vector<1xi1>) {
  // expected-error @below {{custom op 'vector.transfer_read' does not support masks with vector element type}}
  %r = vector.transfer_read %a[%b], %c, %d : memref<9xvector<2x3xf32>>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32, %d: vector<2xi1>) {
  // expected-error @below {{custom op 'vector.transfer_read' expected the same rank for the vector and the results of the permutation map}}
  %r = vector.transfer_read %a[%b], %c, %d {permutation_map = affine_map<(i) -> (i)>} : memref<9xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9x9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires 2 indices}}
  %r = vector.transfer_read %a[%b], %c : memref<9x9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op masked attribute has been removed. Use in_bounds instead.}}
  %r = vector.transfer_read %a[%b], %c {masked} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xvector<2x3xf32>>, %b: index, %c: vector<2x3xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  %r = vector.transfer_read %a[%b], %c : memref<9xvector<2x3xf32>>, vector<2x2xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %r = vector.transfer_read %a[%b], %c : memref<9xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%a: memref<9xvector<2x3xf32>>, %b: index, %c: vector<2x3xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires source vector element and vector result ranks to match.}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> ()>} : memref<9xvector<2x3xf32>>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> (i)>} : memref<9xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires permutation_map without symbols}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i)[s] -> (i)>} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with input dims of the same rank as the source type}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i, j) -> (i)>} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 0}}
  %r = vector.transfer_read %a[%b], %c {in_bounds = []} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> (2 * i)>} : memref<9xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)}}
  %r = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> (i, i)>} : memref<9xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<9xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires source to be a memref or ranked tensor type}}
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<9xf32>, index, f32) -> vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f32, %d: vector<2xi1>) {
  // expected-error @below {{'vector.transfer_read' op inferred mask type ('vector<3xi1>') and mask operand type ('vector<2xi1>') don't match}}
  %r = "vector.transfer_read"(%a, %b, %c, %d) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<9xf32>, index, f32, vector<2xi1>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xvector<2x3xf32>>, %b: index, %c: vector<2x3xf32>, %d: vector<1xi1>) {
  // expected-error @below {{'vector.transfer_read' op does not support masks with vector element type}}
  %r = "vector.transfer_read"(%a, %b, %c, %d) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<9xvector<2x3xf32>>, index, vector<2x3xf32>, vector<1xi1>) -> vector<1x2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9xvector<2x3xf32>>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires source element type and padding type to match.}}
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (memref<9xvector<2x3xf32>>, index, f32) -> vector<1x2x3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: none) {
  // expected-error @below {{'vector.transfer_read' op requires valid padding vector elemental type}}
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (memref<9xf32>, index, none) -> vector<3xf32>
  return
}

// -----

func.func @f(%a: memref<9xf32>, %b: index, %c: f16) {
  // expected-error @below {{'vector.transfer_read' op requires formal padding and source of the same elemental type}}
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (memref<9xf32>, index, f16) -> vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: memref<9xf32>, %c: index) {
  // expected-error @below {{'vector.transfer_write' op should not have broadcast dimensions}}
  vector.transfer_write %a, %b[%c] {permutation_map = affine_map<(i) -> (0)>} : vector<3xf32>, memref<9xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: memref<9x9xf32>, %c: index) {
  // expected-error @below {{'vector.transfer_write' op requires 2 indices}}
  vector.transfer_write %a, %b[%c] : vector<3xf32>, memref<9x9xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: memref<9xf32>, %c: index) {
  // expected-error @below {{'vector.transfer_write' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 0}}
  vector.transfer_write %a, %b[%c] {in_bounds = []} : vector<3xf32>, memref<9xf32>
  return
}
