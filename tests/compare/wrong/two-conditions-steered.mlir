// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: @f(123457, 987655321)

//--- before
func.func @f(%x: i32, %y: i64) -> i1 {
  %three = arith.constant 3 : i32
  %k = arith.constant 370371 : i32
  %c = arith.constant 1000 : i64
  %d = arith.constant 987654321 : i64
  %a = arith.muli %x, %three : i32
  %b = arith.subi %y, %c : i64
  %p = arith.cmpi eq, %a, %k : i32
  %q = arith.cmpi eq, %b, %d : i64
  %r = arith.andi %p, %q : i1
  return %r : i1
}
//--- after
func.func @f(%x: i32, %y: i64) -> i1 {
  %three = arith.constant 3 : i32
  %k = arith.constant 370371 : i32
  %c = arith.constant 1000 : i64
  %d = arith.constant 987654321 : i64
  %a = arith.muli %x, %three : i32
  %b = arith.subi %y, %c : i64
  %p = arith.cmpi eq, %a, %k : i32
  %q = arith.cmpi eq, %b, %d : i64
  %r = arith.constant false
  return %r : i1
}
