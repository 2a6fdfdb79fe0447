// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: {a = array<ui8: 255>}
"ext.op"() {a = array<ui8: -1>} : () -> ()

// CHECK: {a = array<i0: 0>}
"ext.op"() {a = array<i0: 0>} : () -> ()

// CHECK{LITERAL}: {a = dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>}
"ext.op"() {a = dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>} : () -> ()

// CHECK: {a = dense<1> : vector<2xindex>}
"ext.op"() {a = dense<[1, 1]> : vector<2xindex>} : () -> ()

// CHECK: {a = dense<[1, 2]> : vector<[2]xi8>}
"ext.op"() {a = dense<[1, 2]> : vector<[2]xi8>} : () -> ()

// CHECK: {a = dense<1> : tensor<0xi32>}
"ext.op"() {a = dense<1> : tensor<0xi32>} : () -> ()

// CHECK: {a = dense<> : tensor<0xi32>}
"ext.op"() {a = dense<[]> : tensor<0xi32>} : () -> ()

// CHECK: {a = dense<> : tensor<2x0xi32>}
"ext.op"() {a = dense<[[], []]> : tensor<2x0xi32>} : () -> ()

// CHECK: {a = dense<> : tensor<0xi32>}
"ext.op"() {a = dense<> : tensor<0xi32>} : () -> ()

// CHECK: {a = dense<[true, false]> : tensor<2xi1>}
"ext.op"() {a = dense<[true, 0]> : tensor<2xi1>} : () -> ()

// CHECK: {a = dense<[true, false]> : tensor<2xui1>}
"ext.op"() {a = dense<[true, false]> : tensor<2xui1>} : () -> ()

// CHECK: {a = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>}
"ext.op"() {a = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>} : () -> ()

// CHECK: {a = dense<(1.000000e+00,-2.000000e+00)> : tensor<2xcomplex<f32>>}
"ext.op"() {a = dense<(1.0, -2.0)> : tensor<2xcomplex<f32>>} : () -> ()

// CHECK: {a = dense<["a", "b"]> : tensor<2x!foo.str>}
"ext.op"() {a = dense<["a", "b"]> : tensor<2x!foo.str>} : () -> ()

// CHECK: {a = dense<"a"> : tensor<2x!foo.str>}
"ext.op"() {a = dense<"a"> : tensor<2x!foo.str>} : () -> ()

// CHECK: {a = dense<[1, 2]> : tensor<2xi8>}
"ext.op"() {a = dense<"0x0102"> : tensor<2xi8>} : () -> ()

// CHECK: {a = dense<513> : tensor<3xi16>}
"ext.op"() {a = dense<"0x0102"> : tensor<3xi16>} : () -> ()

// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>}
"ext.op"() {a = dense<"0x05"> : tensor<3xi1>} : () -> ()

// CHECK: {a = dense<true> : tensor<30xi1>}
"ext.op"() {a = dense<"0xFF"> : tensor<30xi1>} : () -> ()

// CHECK: {a = dense<true> : tensor<1xi1>}
"ext.op"() {a = dense<"0x01"> : tensor<1xi1>} : () -> ()

// CHECK: {a = dense<> : tensor<0xi8>}
"ext.op"() {a = dense<"0x"> : tensor<0xi8>} : () -> ()

// CHECK: {a = dense<[-1, 1]> : tensor<2xi4>}
"ext.op"() {a = dense<"0x0F01"> : tensor<2xi4>} : () -> ()

// CHECK: {a = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xtf32>}
"ext.op"() {a = dense<"0x00FC01000002"> : tensor<2xtf32>} : () -> ()

// CHECK: {a = dense<1.000000e+00> : tensor<2xf80>}
"ext.op"() {a = dense<"0x0000000000000080FF3F"> : tensor<2xf80>} : () -> ()

// CHECK: {a = dense<[1.500000e+00, 0x7FC00000]> : memref<2xf32>}
"ext.op"() {a = dense<[1.5, 0x7FC00000]> : memref<2xf32>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 0]], [1.000000e+00, 2.000000e+00]> : tensor<2x2xf32>}
"ext.op"() {a = sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>} : () -> ()

// CHECK: {a = sparse<0, 1> : tensor<2x2xi32>}
"ext.op"() {a = sparse<0, 1> : tensor<2x2xi32>} : () -> ()

// CHECK: {a = sparse<[0, 1], 1> : tensor<2xi32>}
"ext.op"() {a = sparse<[0, 1], 1> : tensor<2xi32>} : () -> ()

// CHECK: {a = sparse<> : tensor<2x2xi32>}
"ext.op"() {a = sparse<> : tensor<2x2xi32>} : () -> ()

// CHECK: {a = sparse<> : tensor<i32>}
"ext.op"() {a = sparse<[[]], [1]> : tensor<i32>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0], [1]], ["a", "b"]> : tensor<2x!foo.s>}
"ext.op"() {a = sparse<[[0], [1]], ["a", "b"]> : tensor<2x!foo.s>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0], [1]], [1, 2]> : tensor<2xi8>}
"ext.op"() {a = sparse<[[0], [1]], "0x0102"> : tensor<2xi8>} : () -> ()

// CHECK: {a = dense_resource<blob> : tensor<2xi8>}
"ext.op"() {a = dense_resource<blob> : tensor<2xi8>} : () -> ()

// CHECK: {a = dense_resource<"a b"> : tensor<?xi8>}
"ext.op"() {a = dense_resource<"a b"> : tensor<?xi8>} : () -> ()

// CHECK: {a = dense<"0x24499224499224499224499204"> : tensor<101xi1>}
"ext.op"() {a = dense<[0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0]> : tensor<101xi1>} : () -> ()

// CHECK: {a = [array<i8>, array<i1: true, false>, array<i32: -1, -1>, array<ui8: 255>, array<f32: 1.000000e+00, 0x7FC00000>, array<i128: -5>, array<f80: 1.500000e+00>]}
"ext.op"() {a = [array<i8>, array<i1: true, false>, array<i32: -1, 4294967295>, array<ui8: 255>, array<f32: 1.0, 0x7FC00000>, array<i128: -5>, array<f80: 1.5>]} : () -> ()

// -----

// CHECK: #map = affine_map<() -> (1)>
// CHECK-NEXT: #map1 = affine_map<() -> (2)>
// CHECK-NEXT: #map2 = affine_map<() -> (3)>
// CHECK-NEXT: #map3 = affine_map<() -> (4)>
// CHECK-NEXT: #map4 = affine_map<() -> (5)>
// CHECK-NEXT: #distinct = distinct[0]<dense<1> : tensor<2xi32, #map4>>
// CHECK: {a = [dense<1> : tensor<2xi32, #map>, sparse<> : tensor<2xi32, #map1>, "s" : tensor<2xi32, #map2>, #foo.b : tensor<2xi32, #map3>, #distinct]}
"ext.op"() {a = [dense<1> : tensor<2xi32, affine_map<() -> (1)>>, sparse<> : tensor<2xi32, affine_map<() -> (2)>>, "s" : tensor<2xi32, affine_map<() -> (3)>>, #foo.b : tensor<2xi32, affine_map<() -> (4)>>, distinct[0]<dense<1> : tensor<2xi32, affine_map<() -> (5)>>>]} : () -> ()
