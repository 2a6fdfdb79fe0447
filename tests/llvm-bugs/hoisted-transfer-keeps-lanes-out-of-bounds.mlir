// A lane past the end must read the padding each time, and not what was last written to it.
// RUN: mlir-opt-22 %s --mlir-print-op-generic -o %t
// RUN: mlir-opt-22 %s --transform-interpreter --mlir-print-op-generic | mlir-runner --same-as %t
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @rotate"

func.func @rotate(%m: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 7 : i32
  scf.for %i = %c0 to %c2 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad : memref<1xi32>, vector<2xi32>
    %swapped = vector.shuffle %v, %v [1, 0] : vector<2xi32>, vector<2xi32>
    vector.transfer_write %swapped, %m[%c0] : vector<2xi32>, memref<1xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_transfers %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
