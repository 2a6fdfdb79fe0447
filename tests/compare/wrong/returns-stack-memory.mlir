// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
//--- after
func.func @f(%x: i32) -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
