// RUN: mlir-opt %s --loop-invariant-code-motion | FileCheck %s

// Only what is known to exist is read ahead of a loop that may not run.
// CHECK-LABEL: func @reads
// CHECK: tensor.extract %arg0[%c1]
// CHECK-NEXT: tensor.dim %arg1, %c0
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract %arg0[%arg2]
// CHECK-NEXT: tensor.extract %arg1[%c1]
// CHECK-NEXT: tensor.dim %arg1, %arg2
func.func @reads(%t: tensor<2xf32>, %u: tensor<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = tensor.extract %t[%c1] : tensor<2xf32>
    %1 = tensor.extract %t[%n] : tensor<2xf32>
    %2 = tensor.extract %u[%c1] : tensor<?xf32>
    %3 = tensor.dim %u, %c0 : tensor<?xf32>
    %4 = tensor.dim %u, %n : tensor<?xf32>
  }
  return
}
