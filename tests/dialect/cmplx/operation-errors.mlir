// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op casting bitwidths do not match}}
  %0 = complex.bitcast %c : complex<f32> to i32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'complex.bitcast' op casting bitwidths do not match}}
  %0 = complex.bitcast %f : f32 to complex<f32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'complex.bitcast' op requires that either input or output has a complex type}}
  %0 = complex.bitcast %f : f32 to i32
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{'complex.bitcast' op operand must be int/float/complex}}
  %0 = complex.bitcast %t : tensor<4xf32> to i32
  return
}

// -----

func.func @f(%c: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op result must be int/float/complex}}
  %0 = complex.bitcast %c : complex<f32> to index
  return
}

// -----

func.func @f(%i: index, %c: complex<f32>) {
  // expected-error @below {{custom op 'complex.powi' invalid kind of type specified: expected builtin.integer, but found 'index'}}
  %0 = complex.powi %c, %i : complex<f32>, index
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{custom op 'complex.re' invalid kind of type specified: expected builtin.complex, but found 'f32'}}
  %0 = complex.re %f : f32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{custom op 'complex.create' 'complex' must be complex type with floating-point elements, but got 'complex<i32>'}}
  %0 = complex.create %f, %f : complex<i32>
  return
}

// -----

func.func @f(%c: complex<f32>) {
  // expected-error @below {{'complex.abs' op failed to verify that complex element type matches result type}}
  %0 = "complex.abs"(%c) : (complex<f32>) -> f64
  return
}

// -----

func.func @f(%c: complex<f32>) {
  // expected-error @below {{'complex.neg' op requires the same type for all operands and results}}
  %0 = "complex.neg"(%c) : (complex<f32>) -> complex<f64>
  return
}

// -----

// expected-error @below {{element type of the complex attribute must be float like type.}}
func.func private @f() attributes {number = #complex.number<:i32 1.0, 2.0>}
