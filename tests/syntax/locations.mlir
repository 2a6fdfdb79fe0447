// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: #loc = loc("n")
// CHECK-NEXT: #loc1 = loc("a":1:2)
// CHECK-NEXT: #loc2 = loc("a")
// CHECK-NEXT: #loc3 = loc("b":1:1)
// CHECK-NEXT: #loc4 = loc("n"(#loc1))
// CHECK-NEXT: #loc5 = loc(callsite(#loc2 at #loc3))
// CHECK: {a = [#loc, #loc4, #loc5, #loc]}
"ext.op"() {a = [loc("n"), loc("n"("a":1:2)), loc(callsite("a" at "b":1:1)), loc("n"(unknown))]} : () -> ()

// -----

// CHECK: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a")
// CHECK-NEXT: #loc2 = loc("b")
// CHECK-NEXT: #loc3 = loc("c")
// CHECK-NEXT: #map = affine_map<() -> (1)>
// CHECK-NEXT: #loc4 = loc(fused<"m">[#loc])
// CHECK-NEXT: #loc5 = loc(fused[#loc2, #loc3])
// CHECK-NEXT: #loc6 = loc(fused[#loc1, #loc2, #loc3])
// CHECK-NEXT: #loc7 = loc(fused<1 : i64>[#loc1])
// CHECK-NEXT: #loc8 = loc(fused<#map>[#loc1, #loc5])
// CHECK: {a = [#loc, #loc4, #loc1, #loc8, #loc6, #loc7]}
"ext.op"() {a = [loc(fused[]), loc(fused<"m">[]), loc(fused["a", unknown, "a"]), loc(fused<affine_map<() -> (1)>>["a", fused["b", "c"]]), loc(fused[fused["a", "b"], "c"]), loc(fused<1>[unknown, "a"])]} : () -> ()

// -----

// CHECK: #loc = loc("m")
// CHECK-NEXT: #loc1 = loc("a")
// CHECK-NEXT: #loc2 = loc("b")
// CHECK-NEXT: #loc3 = loc(fused<#loc>[#loc1, #loc2])
// CHECK: {a = #loc3}
"ext.op"() {a = loc(fused<loc("m")>["a", "b"])} : () -> ()

// -----

// CHECK: #loc = loc("z")
// CHECK-NEXT: #loc1 = loc("q":1:1)
// CHECK-NEXT: #loc2 = loc("b")
// CHECK-NEXT: #map = affine_map<() -> (1)>
// CHECK-NEXT: #loc3 = loc("a"(#loc1))
// CHECK-NEXT: #loc4 = loc(fused<[#map, #loc]>[#loc3, #loc2])
// CHECK: {a = #loc4}
"ext.op"() {a = loc(fused<[affine_map<() -> (1)>, loc("z")]>["a"("q":1:1), "b"])} : () -> ()

// -----

// CHECK: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a")
// CHECK-NEXT: #loc2 = loc(callsite(#loc at #loc1))
// CHECK: {a = #loc2}
"ext.op"() {a = loc(callsite(unknown at "a"(unknown)))} : () -> ()
