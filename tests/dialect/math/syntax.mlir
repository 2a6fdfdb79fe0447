// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

func.func @all(%i: i32, %f: f32) {
  // CHECK: = math.sqrt %arg1 fastmath<afn> : f32
  %r0 = math.sqrt %f fastmath<afn> : f32
  // CHECK: = math.atan2 %arg1, %arg1 : f32
  %r1 = math.atan2 %f, %f : f32
  // CHECK: = math.fma %arg1, %arg1, %arg1 : f32
  %r2 = math.fma %f, %f, %f : f32
  // CHECK: = math.clampf %arg1 to [%arg1, %arg1] : f32
  %r3 = math.clampf %f to [%f, %f] : f32
  // CHECK: = math.fpowi %arg1, %arg0 : f32, i32
  %r4 = math.fpowi %f, %i : f32, i32
  // CHECK: %sin, %cos = math.sincos %arg1 : f32
  %sin, %cos = math.sincos %f : f32
  // CHECK: = math.isnan %arg1 : f32
  %r6 = math.isnan %f : f32
  // CHECK: = math.ctlz %arg0 : i32
  %r7 = math.ctlz %i : i32
  // CHECK: = math.ipowi %arg0, %arg0 : i32
  %r8 = math.ipowi %i, %i : i32
  return
}
