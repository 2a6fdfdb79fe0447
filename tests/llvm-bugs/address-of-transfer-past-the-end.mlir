// A write that starts past the end does nothing, but its subview has a negative size.
// RUN: mlir-opt-22 %s --mlir-print-op-generic -o %t
// RUN: mlir-opt-22 %s --transform-interpreter --mlir-print-op-generic | mlir-runner --same-as %t
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @put"

func.func @put(%v: vector<2xf32>, %m: memref<4xf32>, %i: index) {
  vector.transfer_write %v, %m[%i] : vector<2xf32>, memref<4xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
