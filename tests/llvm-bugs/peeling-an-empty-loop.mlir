// With the upper bound below the lower, the peeled iteration runs.
// RUN: mlir-opt-22 %s --scf-for-loop-peeling | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @last"

func.func @last(%from: index, %to: index) -> index {
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %from to %to step %c4 iter_args(%seen = %c4) -> index {
    scf.yield %i : index
  }
  return %r : index
}
