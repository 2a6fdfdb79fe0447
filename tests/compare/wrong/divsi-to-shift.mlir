// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> i32 {
  %k = arith.constant 4 : i32
  %r = arith.divsi %x, %k : i32
  return %r : i32
}
//--- after
func.func @f(%x: i32) -> i32 {
  %k = arith.constant 2 : i32
  %r = arith.shrsi %x, %k : i32
  return %r : i32
}
