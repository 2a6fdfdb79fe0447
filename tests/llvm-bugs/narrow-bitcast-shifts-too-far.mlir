// The pieces of an i32 are shifted into place while they are still i16.
// RUN: mlir-opt-22 %s --mlir-print-op-generic -o %t
// RUN: mlir-opt-22 %s --transform-interpreter --mlir-print-op-generic | mlir-runner --same-as %t
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @pack"

func.func @pack(%v: vector<4xi16>) -> vector<1xi32> {
  %bytes = arith.trunci %v : vector<4xi16> to vector<4xi8>
  %r = vector.bitcast %bytes : vector<4xi8> to vector<1xi32>
  return %r : vector<1xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}
