// The approximation converts NaN to an integer, which is poison.
// RUN: mlir-opt-22 %s --test-math-polynomial-approximation | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @exp"

func.func @exp(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
