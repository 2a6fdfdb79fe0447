// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/rounded | FileCheck %s --check-prefix=SAME
// RUN: not mlir-runner --same-as %t/before %t/wrong 2>&1 | FileCheck %s --check-prefix=WRONG
// SAME: functions that behave the same: 1
// WRONG: has changed the behaviour of @f

// A result that is too large for an f64 may differ by rounding, and by no more.

//--- before
func.func @f() -> (f80, f128) {
  %x = arith.constant 63.7 : f80
  %y = arith.constant 63.7 : f128
  %n = arith.constant 256 : i32
  %a = math.fpowi %x, %n : f80, i32
  %b = math.fpowi %y, %n : f128, i32
  return %a, %b : f80, f128
}
//--- rounded
func.func @f() -> (f80, f128) {
  %x = arith.constant 63.7 : f80
  %y = arith.constant 63.7 : f128
  %m = arith.constant 256.0 : f80
  %n = arith.constant 256.0 : f128
  %a = math.powf %x, %m : f80
  %b = math.powf %y, %n : f128
  return %a, %b : f80, f128
}
//--- wrong
func.func @f() -> (f80, f128) {
  %x = arith.constant 63.7 : f80
  %y = arith.constant 63.7 : f128
  %m = arith.constant 256.0001 : f80
  %n = arith.constant 256.0 : f128
  %a = math.powf %x, %m : f80
  %b = math.powf %y, %n : f128
  return %a, %b : f80, f128
}
