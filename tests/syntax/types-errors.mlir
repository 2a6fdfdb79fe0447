// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"ext.op"() {a = i16777216} : () -> ()

// -----

// expected-error @+1 {{invalid integer width}}
"ext.op"() {a = i99999999999} : () -> ()

// -----

// expected-error @+1 {{invalid element type for complex}}
"ext.op"() {a = complex<index>} : () -> ()

// -----

// expected-error @+1 {{vector types must have positive constant sizes but got 0, 4}}
"ext.op"() {a = vector<0x4xf32>} : () -> ()

// -----

// expected-error @+1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"ext.op"() {a = vector<4xcomplex<f32>>} : () -> ()

// -----

// expected-error @+1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"ext.op"() {a = vector<4x!foo.bar>} : () -> ()

// -----

// expected-error @+1 {{invalid dimension}}
"ext.op"() {a = vector<[?]xi1>} : () -> ()

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
"ext.op"() {a = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @+1 {{invalid tensor element type}}
"ext.op"() {a = tensor<4xtensor<f32>>} : () -> ()

// -----

// expected-error @+1 {{invalid tensor element type}}
"ext.op"() {a = tensor<4xmemref<f32>>} : () -> ()

// -----

// expected-error @+1 {{invalid dimension}}
"ext.op"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
"ext.op"() {a = memref<2xf32, affine_map<(d0, d1) -> (d0)>>} : () -> ()

// -----

// expected-error @+1 {{expected the number of strides to match the rank}}
"ext.op"() {a = memref<2xf32, strided<[]>>} : () -> ()

// -----

// expected-error @+1 {{unsupported memory space Attribute}}
"ext.op"() {a = memref<f32, 1.0>} : () -> ()

// -----

// expected-error @+1 {{multiple memory spaces specified in memref type}}
"ext.op"() {a = memref<f32, 1, 2>} : () -> ()

// -----

// expected-error @+1 {{expected memory space to be last in memref type}}
"ext.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----

// expected-error @+1 {{cannot have affine map for unranked memref type}}
"ext.op"() {a = memref<*xf32, strided<[1]>>} : () -> ()

// -----

// expected-error @+1 {{invalid memref element type}}
"ext.op"() {a = memref<2x!foo.bar>} : () -> ()

// -----

// expected-error @+1 {{invalid dialect namespace '"fo-o"'}}
"ext.op"() {a = !fo-o.a} : () -> ()

// -----

// expected-error @+1 {{dialect 'builtin' provides no type parsing hook}}
"ext.op"() {a = !builtin.foo} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'undefined'}}
"ext.op"() {a = !undefined} : () -> ()

// -----

// expected-error @+1 {{expected list element}}
"ext.op"() {a = memref<4xf32,>} : () -> ()

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"ext.op"() {a = memref<4f32>} : () -> ()

// -----

// expected-error @+1 {{expected ',' or '>' in memref type}}
"ext.op"() {a = memref<4xf32 1>} : () -> ()

// -----

// expected-error @+1 {{missing ']' closing scalable dimension}}
"ext.op"() {a = vector<[4xf32>} : () -> ()

// -----

// expected-error @+1 {{expected '>' in tuple type}}
"ext.op"() {a = tuple<i1 i2>} : () -> ()

// -----

// expected-error @+1 {{expected '->' in function type}}
"ext.op"() {a = (i1) i2} : () -> ()

// -----

// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"ext.op"() {a = !foo.bar<(]>} : () -> ()
