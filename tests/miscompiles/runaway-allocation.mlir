// A size that has gone wrong is a difference, and not just a run that could not finish.
// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before.mlir %t/after.mlir 2>&1 | FileCheck %s
// CHECK: has changed the behaviour of @scratch
// CHECK: needs more memory

//--- before.mlir
func.func @scratch() {
  %size = arith.constant 16 : index
  %m = memref.alloc(%size) : memref<?xi8>
  memref.dealloc %m : memref<?xi8>
  return
}

//--- after.mlir
func.func @scratch() {
  %size = arith.constant 0xFFFFFFF0 : index
  %m = memref.alloc(%size) : memref<?xi8>
  memref.dealloc %m : memref<?xi8>
  return
}
