// For -(2^63 - 1) and -1, the quotient that is not chosen overflows.
// RUN: mlir-opt-22 %s --convert-index-to-llvm | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @floor"

func.func @floor(%x: index, %y: index) -> index {
  %r = index.floordivs %x, %y
  return %r : index
}
