// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i16) -> i16 {
  %k = arith.constant 7 : i16
  %r = arith.divui %x, %k : i16
  return %r : i16
}
//--- after
func.func @f(%x: i16) -> i16 {
  %w = arith.extui %x : i16 to i32
  %m = arith.constant 37450 : i32
  %s = arith.constant 18 : i32
  %p = arith.muli %w, %m : i32
  %q = arith.shrui %p, %s : i32
  %r = arith.trunci %q : i32 to i16
  return %r : i16
}
