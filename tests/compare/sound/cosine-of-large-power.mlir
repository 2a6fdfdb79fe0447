// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after | FileCheck %s
// CHECK: functions that behave the same: 1

//--- before
// The power's last digit is worth many periods, so its rounding decides the cosine.
func.func @f() -> f32 {
  %x = arith.constant 1.5 : f32
  %n = arith.constant 64 : i32
  %power = math.fpowi %x, %n : f32, i32
  %r = math.cos %power : f32
  return %r : f32
}
//--- after
func.func @f() -> f32 {
  %x = arith.constant 1.5 : f32
  %n = arith.constant 64.0 : f32
  %power = math.powf %x, %n : f32
  %r = math.cos %power : f32
  return %r : f32
}
