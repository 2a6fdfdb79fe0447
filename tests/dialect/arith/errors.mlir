// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@+1 {{integer return type must be signless}}
  %r = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{value must be an integer, float, or elements attribute}}
  %r = arith.constant "text" : i8
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{unless it's a vector splat}}
  %r = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{operand #0 must be signless-integer-like}}
  %r = arith.addi %x, %x : f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error@+1 {{operand type 'i32' and result type 'i32' are cast incompatible}}
  %r = arith.extui %x : i32 to i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error@+1 {{are cast incompatible}}
  %r = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error@+1 {{are cast incompatible}}
  %r = arith.bitcast %x : i32 to f64
  return
}

// -----

func.func @f(%x: tensor<2xi8, "a">) {
  // expected-error@+1 {{are cast incompatible}}
  %r = arith.sitofp %x : tensor<2xi8, "a"> to tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error@+1 {{input and output have the same tensor dimensions}}
  %r = arith.extsi %x : tensor<?xi8> to tensor<2xi32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %r = arith.scaling_extf %x, %x : f32, f32 to f16
  return
}

// -----

func.func @f(%x: i1) {
  // expected-error@+1 {{expected 3 operands}}
  %r = arith.select %x, %x : i1
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: i8) {
  // expected-error@+1 {{condition is signless i1 or has matching shape}}
  %r = arith.select %c, %x, %x : vector<2xi1>, i8
  return
}

// -----

func.func @result_of_other_shape(%a: tensor<?xi8>) {
  // expected-error @+2 {{inferred type(s) 'tensor<?xi8>' are incompatible with return type(s) of operation 'tensor<2xi8>'}}
  // expected-error @+1 {{failed to infer returned types}}
  %0 = "arith.addi"(%a, %a) : (tensor<?xi8>, tensor<?xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @condition_without_encoding(%c: tensor<2xi1>, %x: tensor<2xf32, "sparse">) {
  // expected-error @below {{'arith.select' op expected condition type to have the same shape as the result type, expected 'tensor<2xi1, "sparse">', but got 'tensor<2xi1>'}}
  arith.select %c, %x, %x : tensor<2xi1>, tensor<2xf32, "sparse">
  return
}
