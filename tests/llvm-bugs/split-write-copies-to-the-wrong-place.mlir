// The offsets go to the temporary buffer, and not to the destination.
// RUN: mlir-opt-22 %s --mlir-print-op-generic -o %t
// RUN: mlir-opt-22 %s --transform-interpreter --mlir-print-op-generic | mlir-runner --same-as %t
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @put"

func.func @put(%v: vector<4xf32>, %m: memref<?xf32>) {
  %c1 = arith.constant 1 : index
  vector.transfer_write %v, %m[%c1] : vector<4xf32>, memref<?xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
