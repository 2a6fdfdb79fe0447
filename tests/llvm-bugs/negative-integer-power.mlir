// The power overflows to zero before 1 is divided by it.
// RUN: mlir-opt-22 %s --test-math-algebraic-simplification | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @inverse_square"

func.func @inverse_square(%x: i8) -> i8 {
  %k = arith.constant -2 : i8
  %r = math.ipowi %x, %k : i8
  return %r : i8
}
