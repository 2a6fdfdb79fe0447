// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @set(

//--- before
memref.global @g : memref<i32> = dense<0>
func.func @set(%v: i32) {
  %m = memref.get_global @g : memref<i32>
  memref.store %v, %m[] : memref<i32>
  return
}
func.func @get() -> i32 {
  %m = memref.get_global @g : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
//--- after
memref.global @g : memref<i32> = dense<0>
func.func @set(%v: i32) {
  %m = memref.get_global @g : memref<i32>
  return
}
func.func @get() -> i32 {
  %m = memref.get_global @g : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
