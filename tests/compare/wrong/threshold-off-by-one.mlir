// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> i1 {
  %k = arith.constant 1000 : i32
  %r = arith.cmpi slt, %x, %k : i32
  return %r : i1
}
//--- after
func.func @f(%x: i32) -> i1 {
  %k = arith.constant 1000 : i32
  %r = arith.cmpi sle, %x, %k : i32
  return %r : i1
}
