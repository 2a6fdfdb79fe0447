// pow(-inf, 0.5) is inf and pow(-0.0, 0.5) is 0.0. No fast-math flag allows otherwise.
// RUN: mlir-opt-22 %s --test-math-algebraic-simplification | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @root"

func.func @root(%x: f64) -> f64 {
  %half = arith.constant 0.5 : f64
  %r = math.powf %x, %half : f64
  return %r : f64
}
