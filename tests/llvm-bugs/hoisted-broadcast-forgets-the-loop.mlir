// Each iteration reads the first value, and not the one that the loop carries.
// RUN: mlir-opt-22 %s --mlir-print-op-generic -o %t
// RUN: mlir-opt-22 %s --transform-interpreter --mlir-print-op-generic | mlir-runner --same-as %t
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @square"

func.func @square(%v: vector<2x2xi32>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%rows = %v) -> vector<2x2xi32> {
    %row = vector.extract %rows[0] : vector<2xi32> from vector<2x2xi32>
    %squared = arith.muli %row, %row : vector<2xi32>
    %next = vector.broadcast %squared : vector<2xi32> to vector<2x2xi32>
    scf.yield %next : vector<2x2xi32>
  }
  return %r : vector<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_broadcasts %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
