// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @print_tensor(%t: tensor<2xf32>) {
  // expected-error @below {{'vector.print' op operand #0 must be , but got 'tensor<2xf32>'}}
  vector.print %t : tensor<2xf32>
  return
}

// -----

func.func @value_and_string(%x: f32) {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @punctuated_string() {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print str "x" punctuation <comma>
  return
}

// -----

func.func @load_other_type(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{'vector.load' op base and result element types should match}}
  %v = vector.load %m[%i] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @load_too_few_indices(%m: memref<4x4xf32>, %i: index) {
  // expected-error @below {{'vector.load' op requires 2 indices}}
  %v = vector.load %m[%i] : memref<4x4xf32>, vector<2xf32>
  return
}

// -----

func.func @load_other_vector(%m: memref<4xvector<4xf32>>, %i: index) {
  // expected-error @below {{'vector.load' op base memref and result vector types should match}}
  %v = vector.load %m[%i] : memref<4xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @load_higher_rank(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{'vector.load' op destination memref has lower rank than the result vector}}
  %v = vector.load %m[%i] : memref<4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @load_strided(%m: memref<4xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{'vector.load' op most minor memref dim must have unit stride}}
  %v = vector.load %m[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @store_other_type(%v: vector<2xi32>, %m: memref<4xf32>, %i: index) {
  // expected-error @below {{'vector.store' op base and valueToStore element type should match}}
  vector.store %v, %m[%i] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @store_other_vector(%v: vector<2xf32>, %m: memref<4xvector<4xf32>>, %i: index) {
  // expected-error @below {{'vector.store' op base memref and valueToStore vector types should match}}
  vector.store %v, %m[%i] : memref<4xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @store_higher_rank(%v: vector<2x2xf32>, %m: memref<4xf32>, %i: index) {
  // expected-error @below {{'vector.store' op source memref has lower rank than the vector to store}}
  vector.store %v, %m[%i] : memref<4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @store_strided(%v: vector<2xf32>, %m: memref<4xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{'vector.store' op most minor memref dim must have unit stride}}
  vector.store %v, %m[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @mask_region_never_yields(%k: vector<2xi1>) {
  // expected-error @below {{'vector.mask' op expects a terminator within the mask region}}
  "vector.mask"(%k) ({
    llvm.unreachable
  }) : (vector<2xi1>) -> ()
  return
}

// -----

func.func @contract_repeats_a_trait(%v: vector<2xf32>, %x: f32) {
  // expected-error @below {{custom op 'vector.contract' attribute 'kind' occurs more than once in the attribute list}}
  vector.contract {indexing_maps = [], iterator_types = [], kind = #vector.kind<add>} %v, %v, %x {kind = #vector.kind<add>} : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @passthru_of_other_type(%k: vector<2xi1>, %p: vector<2xi8>, %m: memref<4xf32>, %i: index, %x: f32) {
  // expected-error @below {{'vector.mask' op expects passthru type to match result type}}
  "vector.mask"(%k, %p) ({
    %0 = vector.transfer_read %m[%i], %x : memref<4xf32>, vector<2xf32>
    vector.yield %0 : vector<2xf32>
  }) : (vector<2xi1>, vector<2xi8>) -> vector<2xf32>
  return
}
