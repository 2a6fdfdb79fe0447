// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func private @missing(i32) -> i32
func.func @f(%x: i32, %t: i1) -> i32 {
  return %x : i32
}
//--- after
func.func private @missing(i32) -> i32
func.func @f(%x: i32, %t: i1) -> i32 {
  %r = scf.if %t -> i32 {
    %y = func.call @missing(%x) : (i32) -> i32
    scf.yield %y : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
