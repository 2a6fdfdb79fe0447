// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
//--- after
func.func @f(%x: i32) -> i32 {
  %k = arith.constant 1000003 : i32
  %z = arith.constant 0 : i32
  %t = arith.cmpi eq, %x, %k : i32
  %r = arith.select %t, %z, %x : i32
  return %r : i32
}
