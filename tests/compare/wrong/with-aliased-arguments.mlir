// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after
// RUN: not mlir-runner --same-as-aliasing --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: argument #0 again

//--- before
func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k = arith.constant 9 : i32
  memref.store %x, %a[] : memref<i32>
  memref.store %k, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
//--- after
func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k = arith.constant 9 : i32
  memref.store %x, %a[] : memref<i32>
  memref.store %k, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %x : i32
}
