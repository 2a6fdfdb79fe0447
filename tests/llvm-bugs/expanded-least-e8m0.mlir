// The least f8E8M0FNU is 2^-127, and not zero.
// RUN: mlir-opt-22 %s --arith-expand=include-f8e8m0 | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @widen"

func.func @widen(%x: f8E8M0FNU) -> f32 {
  %r = arith.extf %x : f8E8M0FNU to f32
  return %r : f32
}
