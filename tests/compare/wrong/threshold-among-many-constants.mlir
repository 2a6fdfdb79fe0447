// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 17 : i32
  %b = arith.constant 255 : i32
  %c = arith.constant 4096 : i32
  %d = arith.constant 31337 : i32
  %k = arith.constant 70000 : i32
  %0 = arith.muli %y, %a : i32
  %1 = arith.xori %0, %b : i32
  %2 = arith.addi %1, %c : i32
  %t = arith.cmpi slt, %x, %k : i32
  %r = arith.select %t, %2, %d : i32
  return %r : i32
}
//--- after
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 17 : i32
  %b = arith.constant 255 : i32
  %c = arith.constant 4096 : i32
  %d = arith.constant 31337 : i32
  %k = arith.constant 70000 : i32
  %0 = arith.muli %y, %a : i32
  %1 = arith.xori %0, %b : i32
  %2 = arith.addi %1, %c : i32
  %t = arith.cmpi sle, %x, %k : i32
  %r = arith.select %t, %2, %d : i32
  return %r : i32
}
