// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%m: memref<4xi32>, %v: i32) {
  %c3 = arith.constant 3 : index
  memref.store %v, %m[%c3] : memref<4xi32>
  return
}
//--- after
func.func @f(%m: memref<4xi32>, %v: i32) {
  %c3 = arith.constant 3 : index
  return
}
