// The ceiling of -0.6 is -0.0, whose sign bit is 1.
// RUN: mlir-opt-22 %s --math-expand-ops | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @"

func.func @sign_of_ceil(%x: f64) -> i64 {
  %top = arith.constant 63 : i64
  %c = math.ceil %x : f64
  %bits = arith.bitcast %c : f64 to i64
  %s = arith.shrui %bits, %top : i64
  return %s : i64
}
func.func @main() -> i64 {
  %x = arith.constant -0.6 : f64
  %r = call @sign_of_ceil(%x) : (f64) -> i64
  return %r : i64
}
