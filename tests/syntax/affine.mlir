// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 + d1 * 2 - s0 floordiv 3, (-(d0 mod 4)) ceildiv s0, (d0 + 1) * s0)>
// CHECK: {a = #map}
"ext.op"() {a = affine_map<(i, j)[n] -> (i + 2 * j - n floordiv 3, -(i mod 4) ceildiv n, (i + 1) * n)>} : () -> ()

// -----

// CHECK: #map = affine_map<(d0, d1, d2) -> (d0 mod 2, d1, d2)>
// CHECK: {a = #map}
"ext.op"() {a = affine_map<(mod, i32, true) -> (mod mod 2, i32, --true)>} : () -> ()

// -----

// CHECK: #map = affine_map<(d0) -> (16, 9223372036854775807, d0 mod 0, d0 floordiv -1)>
// CHECK: {a = #map}
"ext.op"() {a = affine_map<(i) -> (0x10, 9223372036854775807, i mod 0, i floordiv -1)>} : () -> ()

// -----

// CHECK: #set = affine_set<(d0)[s0] : (d0 >= 0, -d0 + s0 >= 0, d0 - s0 * 2 == 0)>
// CHECK: {a = #set}
"ext.op"() {a = affine_set<(i)[n] : (i >= 0, i <= n, i == 2 * n)>} : () -> ()

// -----

// CHECK: #set = affine_set<() : (0 == 0)>
// CHECK: {a = #set}
"ext.op"() {a = affine_set<() : ()>} : () -> ()

// -----

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK-NEXT: #map1 = affine_map<() -> ()>
// CHECK-NEXT: #map2 = affine_map<(d0) -> (0)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK: {a = [#set, #map, [#map1], tensor<2xf32, #map2>]}
"ext.op"() {a = [affine_set<(i) : (i >= 0)>, affine_map<(i) -> (i)>, [affine_map<() -> ()>], tensor<2xf32, affine_map<(i) -> (0)>>]} : () -> ()

// -----

// CHECK: -9223372036854775808
"ext.least"() {map = affine_map<() -> (-9223372036854775808)>} : () -> ()
