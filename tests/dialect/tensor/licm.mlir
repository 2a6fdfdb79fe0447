// RUN: mlir-opt %s --loop-invariant-code-motion --verify-execution | FileCheck %s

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

// CHECK-LABEL: func @may_not_fit
// CHECK-NEXT: affine.for
func.func @may_not_fit(%t: tensor<2xf32>, %u: tensor<?xf32>, %shape: tensor<1xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    %0 = tensor.cast %u : tensor<?xf32> to tensor<2xf32>
    %1 = tensor.extract_slice %t[%n] [1] [1] : tensor<2xf32> to tensor<1xf32>
    %2 = tensor.insert_slice %t into %u[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    %3 = tensor.expand_shape %u [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
    %4 = tensor.reshape %t(%shape) : (tensor<2xf32>, tensor<1xindex>) -> tensor<?xf32>
    %5 = tensor.empty(%n) : tensor<?xf32>
    %6 = tensor.concat dim(0) %u, %u : (tensor<?xf32>, tensor<?xf32>) -> tensor<4xf32>
    %7 = tensor.pad %t low[%n] high[0] {
    ^bb0(%j: index):
      tensor.yield %x : f32
    } : tensor<2xf32> to tensor<?xf32>
    %8 = linalg.add ins(%t, %u : tensor<2xf32>, tensor<?xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  }
  return
}

// CHECK-LABEL: func @known_to_fit
// CHECK: scf.for
// CHECK-NEXT: }
func.func @known_to_fit(%t: tensor<2xf32>, %u: tensor<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %shape = arith.constant dense<[2]> : tensor<1xindex>
  scf.for %i = %c0 to %n step %c1 {
    %size = tensor.dim %u, %c0 : tensor<?xf32>
    %0 = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
    %1 = tensor.extract_slice %t[%c1] [1] [1] : tensor<2xf32> to tensor<1xf32>
    %2 = tensor.insert_slice %1 into %t[0] [1] [1] : tensor<1xf32> into tensor<2xf32>
    %3 = tensor.expand_shape %t [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
    %4 = tensor.reshape %t(%shape) : (tensor<2xf32>, tensor<1xindex>) -> tensor<?xf32>
    %5 = tensor.empty(%size) : tensor<?xf32>
    %6 = tensor.concat dim(0) %u, %u : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %7 = tensor.pad %u low[%c1] high[0] {
    ^bb0(%j: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
    %8 = linalg.fill ins(%x : f32) outs(%5 : tensor<?xf32>) -> tensor<?xf32>
    %9 = tensor.collapse_shape %3 [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  }
  return
}

// The first slice would be taken anyway. The program may stop before the second.
// CHECK-LABEL: func @sure_to_run
// CHECK: tensor.extract_slice %arg0[0]
// CHECK-NEXT: scf.for
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.extract_slice %arg0[1]
func.func @sure_to_run(%u: tensor<?xf32>, %long: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %0 = tensor.extract_slice %u[0] [1] [1] : tensor<?xf32> to tensor<1xf32>
    cf.assert %long, "too short"
    %1 = tensor.extract_slice %u[1] [1] [1] : tensor<?xf32> to tensor<1xf32>
  }
  return
}
