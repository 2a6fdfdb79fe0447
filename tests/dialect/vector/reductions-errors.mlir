// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction rank: 2}}
  %r = vector.reduction <add>, %a : vector<2x3xf32> into f32
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''f32'' for kind 'or'}}
  %r = vector.reduction <or>, %a : vector<3xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.multi_reduction' op destination type 'vector<2xf32>' is incompatible with source type 'vector<2x3xf32>'}}
  %r = vector.multi_reduction <add>, %a, %b [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.scan' op reduction dimension 2 has to be less than 2}}
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 2} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<f32>) {
  // expected-error @below {{'vector.scan' op initial value rank 0 has to be equal to 1}}
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<f32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.scan' op incompatible input/initial value shapes}}
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.scan' op unsupported reduction type 'f32' for kind 'minsi'}}
  %r:2 = vector.scan <minsi>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{custom op 'vector.contract' unexpected iterator_type (window)}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "window"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{custom op 'vector.contract' expected "iterator_types" array attribute}}
  %r = vector.contract {} %a, %a, %a : vector<2x3xf32>, vector<2x3xf32> into vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{custom op 'vector.contract' invalid kind of attribute specified}}
  %r = vector.contract [] %a, %a, %a : vector<2x3xf32>, vector<2x3xf32> into vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{custom op 'vector.contract' expected zero or exactly 2 vector mask operands}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c, %a : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xui8>, %b: vector<3x5xui8>, %c: vector<2x5xui8>) {
  // expected-error @below {{'vector.contract' op only supports signless integer types}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xui8>, vector<3x5xui8> into vector<2x5xui8>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf16>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op failed to verify that lhs and rhs have same element type}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf16> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected an indexing map for each vector operand}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to have no symbols}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k)[s] -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to have 2 number of inputs}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to have 2 number of outputs}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to be a projected permutation of its inputs}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op expected at least one contracting dimension pair}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "parallel"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<4x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op invalid contracting dimension map}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<4x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x3xf32>, %c: vector<2xf32>) {
  // expected-error @below {{'vector.contract' op invalid batch dimension map}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x3xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: f32) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> ()>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<2xf32>) {
  // expected-error @below {{'vector.contract' op expected all dimensions to be either a LHS or a RHS dimension}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<5x2xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<2x5xf32>'}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<5x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.contract' op unsupported contraction type}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<xor>} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{custom op 'vector.outerproduct' expected at least 2 operands}}
  %r = vector.outerproduct %a : vector<3xf32>, f32
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{custom op 'vector.outerproduct' expected vector type for operand #1}}
  %r = vector.outerproduct %a, %a : f32, f32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: f32) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2x3xf32>, f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2x3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #2}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<2x3xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 2-d vector result}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<6xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector result}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, f32) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected #1 operand dim to match result dim #1}}
  %r = "vector.outerproduct"(%a, %b) : (vector<3xf32>, vector<3xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected #2 operand dim to match result dim #2}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<2xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected either both or only #2 operand dim to be scalable}}
  %r = "vector.outerproduct"(%a, %b) : (vector<[2]xf32>, vector<3xf32>) -> vector<[2]x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %c: vector<2x5xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected operand #3 of same type as result type}}
  %r = "vector.outerproduct"(%a, %b, %c) : (vector<2xf32>, vector<3xf32>, vector<2x5xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.outerproduct' op unsupported outerproduct type}}
  %r = "vector.outerproduct"(%a, %b) <{kind = #vector.kind<and>}> : (vector<2xf32>, vector<3xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<3xi32>) {
  // expected-error @below {{'vector.fma' op operand #0 must be vector of floating-point values, but got 'vector<3xi32>'}}
  %r = vector.fma %a, %a, %a : vector<3xi32>
  return
}
