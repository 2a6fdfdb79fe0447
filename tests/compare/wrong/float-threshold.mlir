// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: f32) -> i1 {
  %k = arith.constant 6.0 : f32
  %r = arith.cmpf olt, %x, %k : f32
  return %r : i1
}
//--- after
func.func @f(%x: f32) -> i1 {
  %k = arith.constant 6.0 : f32
  %r = arith.cmpf ole, %x, %k : f32
  return %r : i1
}
