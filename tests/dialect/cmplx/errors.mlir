// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error@+1 {{represented as array of two values}}
%one_part = complex.constant [1.0] : complex<f64>

// -----

// expected-error@+1 {{requires attribute's elements to be float or integer attributes}}
%text = complex.constant [1.0, "i"] : complex<f64>

// -----

// expected-error@+1 {{element types ('f64', 'f32') to match the element type of the op's return type ('f64')}}
%mixed = complex.constant [1.0, 2.0 : f32] : complex<f64>
