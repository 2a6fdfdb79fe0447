// RUN: not mlir-runner %s -e extract --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=EXTRACT
func.func @extract() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // EXTRACT: [[@LINE+1]]:8: error: undefined behaviour: the index [2] is out of bounds for a tensor of shape [2]
  %0 = tensor.extract %t[%c2] : tensor<?xi32>
  return
}

// RUN: not mlir-runner %s -e slice --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=SLICE
func.func @slice() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // SLICE: [[@LINE+1]]:8: error: undefined behaviour: the slice with offset 1, size 2 and stride 1 is out of bounds
  %0 = tensor.extract_slice %t[1] [2] [1] : tensor<?xi32> to tensor<2xi32>
  return
}

// RUN: not mlir-runner %s -e cast --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=CAST
func.func @cast() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // CAST: [[@LINE+1]]:8: error: undefined behaviour: a tensor of shape [2] is not a 'tensor<3xi32>'
  %0 = tensor.cast %t : tensor<?xi32> to tensor<3xi32>
  return
}

// RUN: not mlir-runner %s -e dim --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DIM
func.func @dim() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // DIM: [[@LINE+1]]:8: error: undefined behaviour: a tensor of rank 1 has no dimension 2
  %0 = tensor.dim %t, %c2 : tensor<?xi32>
  return
}

// RUN: not mlir-runner %s -e expand --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=EXPAND
func.func @expand() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // EXPAND: [[@LINE+1]]:8: error: undefined behaviour: the shape [2] cannot be expanded to [2 2]
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%c2, 2] : tensor<?xi32> into tensor<?x2xi32>
  return
}
