// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: returns inf

//--- before
func.func @f(%x: f32) -> f32 {
  %largest = arith.constant 0x7F7FFFFF : f32
  %e = math.exp %x : f32
  %r = arith.minimumf %e, %largest : f32
  return %e : f32
}
//--- after
func.func @f(%x: f32) -> f32 {
  %largest = arith.constant 0x7F7FFFFF : f32
  %e = math.exp %x : f32
  %r = arith.minimumf %e, %largest : f32
  return %r : f32
}
