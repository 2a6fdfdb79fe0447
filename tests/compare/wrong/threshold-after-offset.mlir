// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> i1 {
  %a = arith.constant 500 : i32
  %k = arith.constant 1300 : i32
  %s = arith.addi %x, %a overflow<nsw> : i32
  %r = arith.cmpi slt, %s, %k : i32
  return %r : i1
}
//--- after
func.func @f(%x: i32) -> i1 {
  %k = arith.constant 801 : i32
  %r = arith.cmpi slt, %x, %k : i32
  return %r : i1
}
