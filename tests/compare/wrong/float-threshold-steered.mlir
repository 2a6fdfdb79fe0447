// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: @f(308.5)

//--- before
func.func @f(%x: f32) -> i1 {
  %four = arith.constant 4.0 : f32
  %k = arith.constant 1234.0 : f32
  %a = arith.mulf %x, %four : f32
  %r = arith.cmpf olt, %a, %k : f32
  return %r : i1
}
//--- after
func.func @f(%x: f32) -> i1 {
  %four = arith.constant 4.0 : f32
  %k = arith.constant 1234.0 : f32
  %a = arith.mulf %x, %four : f32
  %r = arith.cmpf ole, %a, %k : f32
  return %r : i1
}
