// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: {a = #foo.bar<1> : i32}
"ext.op"() {a = #foo.bar<1> : i32} : () -> ()

// CHECK: {a = #foo<"x">}
"ext.op"() {a = #foo<"x"> : none} : () -> ()

// CHECK: {a = #foo<a<b>c>}
"ext.op"() {a = #foo<a<b>c>} : () -> ()

// CHECK: {a = [0, -1, -1 : i8, -128 : i8, 127 : si8, 255 : ui8, true, 1 : ui1, -1 : si1, 0 : i0, 16 : index, 7]}
"ext.op"() {a = [0, -1, 255 : i8, -128 : i8, 127 : si8, 255 : ui8, 1 : i1, 1 : ui1, -1 : si1, 0 : i0, 0x10 : index, 007]} : () -> ()

// CHECK: {a = [-1, 340282366920938463463374607431768211455 : ui128, -170141183460469231731687303715884105728 : i128]}
"ext.op"() {a = [18446744073709551615, 340282366920938463463374607431768211455 : ui128, -170141183460469231731687303715884105728 : i128]} : () -> ()

// CHECK: {a = [1.000000e+00, -0.000000e+00, 1.000000e+03, 1.000000e-01 : f32, 0x7FF0000000000000 : f64, 0x7FF0000000000000 : f64, 0x7C00 : f16, 0.100000000000000005551115123125782702 : f128, 0.100000000000000005551 : f80, 0x419D6F3454000000 : f64, 3.000000e+00 : f4E2M1FN, 0x7F : f8E4M3FN]}
"ext.op"() {a = [1.0, -0.0, 1.e3, 0.1 : f32, 1.0e400, 0x7FF0000000000000 : f64, 0x7C00 : f16, 0.1 : f128, 0.1 : f80, 123456789.0, 3.0 : f4E2M1FN, 1.0e10 : f8E4M3FN]} : () -> ()

// CHECK: {a = ["a\0A\09\22\\\00\FF \C3\A9", "x" : i32, "y", unit, true, @a, @"b c"::@d::@e, @<<INVALID EMPTY SYMBOL>>]}
"ext.op"() {a = ["a\n\t\"\\\00\ff é", "x" : i32, "y" : none, unit, true, @a, @"b c"::@d::@"e", @""]} : () -> ()

// CHECK{LITERAL}: {a = {a, b = 1 : i64, "c d" = {}, i32, true = [[]]}}
"ext.op"() {a = {b = 1, a, "c d" = {}, i32 = unit, true = [[]]}} : () -> ()

// CHECK: {a = [strided<[0, ?, -1], offset: ?>, strided<[]>]}
"ext.op"() {a = [strided<[0, ?, -1], offset: ?>, strided<[], offset: 0>]} : () -> ()

// -----

// CHECK: #distinct = distinct[0]<1 : i32>
// CHECK-NEXT: #map = affine_map<() -> ()>
// CHECK-NEXT: #distinct1 = distinct[1]<#map>
// CHECK-NEXT: #distinct2 = distinct[2]<#distinct1>
// CHECK: {a = [distinct[3]<>, #distinct, distinct[3]<>, #distinct2, distinct[4]<>]}
"ext.op"() {a = [distinct[7]<>, distinct[3]<1 : i32>, distinct[7]<unit>, distinct[1]<distinct[2]<affine_map<() -> ()>>>, distinct[9]<>]} : () -> ()
