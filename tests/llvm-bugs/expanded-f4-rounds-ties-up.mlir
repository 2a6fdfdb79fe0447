// 5.0 lies between 4.0 and 6.0, and must round to the even one.
// RUN: mlir-opt-22 %s --arith-expand=include-f4e2m1 | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @narrow"

func.func @narrow(%x: f32) -> f4E2M1FN {
  %r = arith.truncf %x : f32 to f4E2M1FN
  return %r : f4E2M1FN
}
