// RUN: not mlir-runner %s -e wrong_destination --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DESTINATION
// RUN: not mlir-runner %s -e wrong_clone --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=CLONE
// RUN: not mlir-runner %s -e use_after_dealloc --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=FREED

// DESTINATION: a tensor of shape [2] is put in a destination of shape [3]
func.func @wrong_destination() {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<1> : tensor<2xi32>
  %m = memref.alloc(%c3) : memref<?xi32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xi32>, memref<?xi32>) -> ()
  return
}

// CLONE: the clone of a 'memref<?xi32>' of shape [3] is not a 'memref<2xi32>'
func.func @wrong_clone() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?xi32>
  %0 = bufferization.clone %m : memref<?xi32> to memref<2xi32>
  return
}

// FREED: undefined behaviour{{.*}}free
func.func @use_after_dealloc() {
  %true = arith.constant true
  %m = memref.alloc() : memref<i1>
  bufferization.dealloc (%m : memref<i1>) if (%true)
  memref.store %true, %m[] : memref<i1>
  return
}
