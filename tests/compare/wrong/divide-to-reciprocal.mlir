// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: f32) -> f32 {
  %k = arith.constant 3.0 : f32
  %r = arith.divf %x, %k : f32
  return %r : f32
}
//--- after
func.func @f(%x: f32) -> f32 {
  %k = arith.constant 0.333333343 : f32
  %r = arith.mulf %x, %k : f32
  return %r : f32
}
