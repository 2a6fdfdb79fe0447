// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: {a = [i0, i1, si1, ui8, i16777215, index, none, f16, bf16, tf32, f80, f128, f8E5M2, f4E2M1FN, f8E8M0FNU]}
"ext.op"() {a = [i0, i1, si1, ui8, i16777215, index, none, f16, bf16, tf32, f80, f128, f8E5M2, f4E2M1FN, f8E8M0FNU]} : () -> ()

// CHECK: {a = (i32, f32) -> (i1, i2)}
"ext.op"() {a = (i32, f32) -> (i1, i2)} : () -> ()

// CHECK: {a = () -> (() -> i1)}
"ext.op"() {a = () -> (() -> i1)} : () -> ()

// CHECK: {a = (i1) -> i2}
"ext.op"() {a = (i1) -> i2} : () -> ()

// CHECK: {a = complex<f32>}
"ext.op"() {a = complex<f32>} : () -> ()

// CHECK: {a = tuple<i1, tuple<>>}
"ext.op"() {a = tuple<i1, tuple<>>} : () -> ()

// CHECK: {a = vector<2x[4]x8xf32>}
"ext.op"() {a = vector<2x[4]x8xf32>} : () -> ()

// CHECK: {a = vector<f32>}
"ext.op"() {a = vector<f32>} : () -> ()

// CHECK: {a = vector<[4]xi1>}
"ext.op"() {a = vector<[ 4 ] x i1>} : () -> ()

// CHECK: {a = tensor<0x0x?x1xf32, "enc">}
"ext.op"() {a = tensor<0x0x?x1xf32, "enc">} : () -> ()

// CHECK: {a = tensor<4xf32, 1 : i64>}
"ext.op"() {a = tensor<4xf32, 1>} : () -> ()

// CHECK: {a = tensor<*xf32>}
"ext.op"() {a = tensor<*xf32>} : () -> ()

// CHECK: {a = tensor<4x5xvector<2xi1>>}
"ext.op"() {a = tensor<4 x 5 x vector<2xi1>>} : () -> ()

// CHECK: {a = tensor<2x!foo.bar>}
"ext.op"() {a = tensor<2x!foo.bar>} : () -> ()

// CHECK: {a = memref<2x?xf32, strided<[?, 1], offset: -3>, 2>}
"ext.op"() {a = memref<2x?xf32, strided<[?, 1], offset: -3>, 2>} : () -> ()

// CHECK: {a = memref<2xf32>}
"ext.op"() {a = memref<2xf32, affine_map<(d0) -> (d0)>, 0>} : () -> ()

// CHECK: {a = memref<2xf32, 1 : i32>}
"ext.op"() {a = memref<2xf32, affine_map<(d0)[s0] -> (d0)>, 1 : i32>} : () -> ()

// CHECK: {a = memref<*xf32, "gpu">}
"ext.op"() {a = memref<*xf32, "gpu">} : () -> ()

// CHECK: {a = memref<f32, {a = 1 : i64}>}
"ext.op"() {a = memref<f32, {a = 1}>} : () -> ()

// CHECK: {a = memref<f32, true>}
"ext.op"() {a = memref<f32, true>} : () -> ()

// CHECK: {a = memref<f32>}
"ext.op"() {a = memref<f32, false>} : () -> ()

// CHECK: {a = memref<2xmemref<*xcomplex<i8>>>}
"ext.op"() {a = memref<2xmemref<*xcomplex<i8>>>} : () -> ()

// CHECK: {a = !foo.bar<"a>b", [1, (2)] -> {x}>}
"ext.op"() {a = !foo.bar<"a>b", [1, (2)] -> {x}>} : () -> ()

// CHECK: {a = !foo<"bar">}
"ext.op"() {a = !foo<"bar">} : () -> ()

// CHECK: {a = !foo.bar.baz<1>}
"ext.op"() {a = !foo<bar.baz<1>>} : () -> ()

// CHECK: {a = !foo<bar baz>}
"ext.op"() {a = !foo<bar baz>} : () -> ()

// CHECK: {a = !foo<>}
"ext.op"() {a = !foo<>} : () -> ()

// CHECK: {a = !foo<>}
"ext.op"() {a = !foo.} : () -> ()

// -----

// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2xf32, #map>>
// CHECK: {a = !tuple}
"ext.op"() {a = tuple<i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,memref<2xf32,affine_map<(d)->(d+1)>>>} : () -> ()
