// The counter after the loop is computed as if the loop had run.
// RUN: mlir-opt-22 %s --test-scf-uplift-while-to-for | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @counter"

func.func @counter(%to: index) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %to : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c3 : index
    scf.yield %next : index
  }
  return %r : index
}
