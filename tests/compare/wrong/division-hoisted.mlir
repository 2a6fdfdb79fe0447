// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32, %y: i32) -> i32 {
  %z = arith.constant 0 : i32
  %t = arith.cmpi ne, %y, %z : i32
  %r = scf.if %t -> i32 {
    %q = arith.divui %x, %y : i32
    scf.yield %q : i32
  } else {
    scf.yield %z : i32
  }
  return %r : i32
}
//--- after
func.func @f(%x: i32, %y: i32) -> i32 {
  %z = arith.constant 0 : i32
  %t = arith.cmpi ne, %y, %z : i32
  %q = arith.divui %x, %y : i32
  %r = arith.select %t, %q, %z : i32
  return %r : i32
}
