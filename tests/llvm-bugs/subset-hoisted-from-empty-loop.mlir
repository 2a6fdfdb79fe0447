// The slice is taken even if the loop never runs and the tensor is too small.
// RUN: mlir-opt-22 %s --loop-invariant-subset-hoisting | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @double"

func.func @double(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%all = %t) -> tensor<?xi32> {
    %part = tensor.extract_slice %all[0] [3] [1] : tensor<?xi32> to tensor<3xi32>
    %sum = arith.addi %part, %part : tensor<3xi32>
    %next = tensor.insert_slice %sum into %all[0] [3] [1] : tensor<3xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
