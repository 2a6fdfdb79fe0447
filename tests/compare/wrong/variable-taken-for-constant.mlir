// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
memref.global @g : memref<i32> = dense<5>
func.func @f() -> i32 {
  %m = memref.get_global @g : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
//--- after
memref.global @g : memref<i32> = dense<5>
func.func @f() -> i32 {
  %m = memref.get_global @g : memref<i32>
  %r = arith.constant 5 : i32
  return %r : i32
}
