// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y : i32
  return %r : i32
}
//--- after
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y overflow<nsw> : i32
  return %r : i32
}
