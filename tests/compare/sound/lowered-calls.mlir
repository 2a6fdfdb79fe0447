// Arguments and results keep their meaning when they become descriptors, fields and narrow integers.
// RUN: mlir-opt %s --convert-to-llvm | mlir-runner --same-as %s --same-as-effort=20 | FileCheck %s
// CHECK: functions that behave the same: 3

func.func private @external(memref<?xi8>, memref<*xi8>) -> (memref<*xi8>, i32)
func.func @calls(%m: memref<?xi8>, %any: memref<*xi8>) -> (memref<*xi8>, i32) {
  %r:2 = call @external(%m, %any) : (memref<?xi8>, memref<*xi8>) -> (memref<*xi8>, i32)
  return %r#0, %r#1 : memref<*xi8>, i32
}

func.func @rank(%any: memref<*xf32>) -> index {
  %r = memref.rank %any : memref<*xf32>
  return %r : index
}

// The struct of these results is no descriptor with an index of 32 bits.
func.func @packed(%i: index, %m: memref<?xi32>) -> (memref<?xi32>, i32, i32) {
  %k = arith.constant 40 : index
  %high = arith.shrui %i, %k : index
  %r = arith.index_cast %high : index to i32
  return %m, %r, %r : memref<?xi32>, i32, i32
}
