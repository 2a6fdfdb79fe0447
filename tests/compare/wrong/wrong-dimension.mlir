// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%m: memref<?x?xi32>) -> index {
  %c = arith.constant 0 : index
  %d = memref.dim %m, %c : memref<?x?xi32>
  return %d : index
}
//--- after
func.func @f(%m: memref<?x?xi32>) -> index {
  %c = arith.constant 1 : index
  %d = memref.dim %m, %c : memref<?x?xi32>
  return %d : index
}
