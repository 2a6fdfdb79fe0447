// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"ext.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
"ext.op"() {a = array<i8: true>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"ext.op"() {a = array<i8: 256>} : () -> ()

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
"ext.op"() {a = array<f32: 1>} : () -> ()

// -----

// expected-error @+1 {{expected integer or float type, got: 'tuple<>'}}
"ext.op"() {a = array<tuple<>: 1>} : () -> ()

// -----

// expected-error @+1 {{parsed zero elements, but type ('tensor<1xi32>') expected at least 1}}
"ext.op"() {a = dense<> : tensor<1xi32>} : () -> ()

// -----

// expected-error @+1 {{parsed 2 elements, but type ('tensor<2xcomplex<f32>>') expected 4 elements}}
"ext.op"() {a = dense<[1.0, 2.0]> : tensor<2xcomplex<f32>>} : () -> ()

// -----

// expected-error @+1 {{parsed 1 elements, but type ('complex<f32>') expected 2 elements}}
"ext.op"() {a = dense<1.0> : tensor<2xcomplex<f32>>} : () -> ()

// -----

// expected-error @+1 {{expected string token, got 1}}
"ext.op"() {a = dense<1> : tensor<2x!foo.str>} : () -> ()

// -----

// expected-error @+1 {{expected string token, got 1}}
"ext.op"() {a = dense<1> : tensor<2xvector<2xi8>>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"ext.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'tensor<2xtf32>'}}
"ext.op"() {a = dense<"0x0000803F00000040"> : tensor<2xtf32>} : () -> ()

// -----

// expected-error @+1 {{expected string containing hex digits starting with `0x`}}
"ext.op"() {a = dense<"01"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{tensor literal is invalid; ranks are not consistent between elements}}
"ext.op"() {a = dense<[[1], 2]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"ext.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @+1 {{elements literal must be a shaped type}}
"ext.op"() {a = dense<1> : i8} : () -> ()

// -----

// expected-error @+1 {{expected unsigned integer elements, but parsed negative value}}
"ext.op"() {a = dense<-1> : tensor<ui8>} : () -> ()

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
"ext.op"() {a = dense<1.0> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{expected floating point literal}}
"ext.op"() {a = dense<true> : tensor<f32>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape, with index=[0, 2], and type='tensor<2x2xi32>'}}
"ext.op"() {a = sparse<[[0, 2]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape, with index=[0, 18446744073709551615], and type='tensor<2x2xi32>'}}
"ext.op"() {a = sparse<[[0, -1]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected shape ([2, 2]); inferred shape of indices literal ([1, 1]); inferred shape of values literal ([1])}}
"ext.op"() {a = sparse<[[0]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected 1-d tensor for sparse element values}}
"ext.op"() {a = sparse<[[0]], [[1]]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{`dense_resource` expected a shaped type}}
"ext.op"() {a = dense_resource<__elided__> : i8} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
"ext.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{expected integer or floating point literal}}
"ext.op"() {a = dense<-x> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{expected ',' between complex elements}}
"ext.op"() {a = dense<(1 2)> : tensor<complex<i8>>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for type}}
"ext.op"() {a = dense<300> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{expected ':' after dense array type}}
"ext.op"() {a = array<i8 1>} : () -> ()

// -----

// expected-error @+1 {{expected 'true' or 'false' values for i1 type}}
#a = array<i1: 1>
