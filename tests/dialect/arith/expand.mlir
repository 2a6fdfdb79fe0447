// Each expansion must behave as the operation does, and leave none of it behind.
// RUN: mlir-opt %s --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1" --verify-execution 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark --implicit-check-not='arith.{{ceil|floor|max|min|scaling}}'

// CHECK-LABEL: @integers(
func.func @integers(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.ceildivui %x, %y : i8
  %1 = arith.ceildivsi %x, %y : i8
  %2 = arith.floordivsi %x, %y : i8
  %3 = arith.maxsi %x, %y : i8
  %4 = arith.minsi %x, %y : i8
  %5 = arith.maxui %x, %y : i8
  %6 = arith.minui %x, %y : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @floats(
func.func @floats(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.maximumf %x, %y : f32
  %1 = arith.minimumf %x, %y : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @widening_casts(
// CHECK-NOT: arith.{{extf|truncf}}
func.func @widening_casts(%b: bf16, %e: f8E8M0FNU, %q: f4E2M1FN) -> (f32, f32, f32) {
  %0 = arith.extf %b : bf16 to f32
  %1 = arith.extf %e : f8E8M0FNU to f32
  %2 = arith.extf %q : f4E2M1FN to f32
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @narrowing_casts(
// CHECK-NOT: arith.{{extf|truncf}}
func.func @narrowing_casts(%x: f32) -> (bf16, f8E8M0FNU) {
  %0 = arith.truncf %x : f32 to bf16
  %1 = arith.truncf %x : f32 to f8E8M0FNU
  return %0, %1 : bf16, f8E8M0FNU
}

// CHECK-LABEL: @scaled(
func.func @scaled(%x: f32, %q: f4E2M1FN, %s: f16) -> (f32, f16) {
  %0 = arith.scaling_extf %q, %s : f4E2M1FN, f16 to f32
  %1 = arith.scaling_truncf %x, %s : f32, f16 to f16
  return %0, %1 : f32, f16
}
