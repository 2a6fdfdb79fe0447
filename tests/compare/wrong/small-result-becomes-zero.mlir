// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: f32) -> f32 {
  %s = math.sin %x : f32
  %k = arith.constant 1.0e-4 : f32
  %r = arith.mulf %s, %k : f32
  return %r : f32
}
//--- after
func.func @f(%x: f32) -> f32 {
  %s = math.sin %x : f32
  %k = arith.constant -1.0e-4 : f32
  %r = arith.mulf %s, %k : f32
  return %r : f32
}
