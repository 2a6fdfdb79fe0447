// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
//--- after
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
