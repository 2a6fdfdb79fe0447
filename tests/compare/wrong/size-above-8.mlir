// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 7 : i32
  %d = memref.dim %m, %c0 : memref<?xi32>
  %n = arith.addi %d, %c0 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
//--- after
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 7 : i32
  %d = memref.dim %m, %c0 : memref<?xi32>
  %tile = arith.constant 16 : index
  %n = arith.minui %d, %tile : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
