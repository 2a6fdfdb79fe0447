// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: could not run @f: only empty arrays were found on which it returns

//--- before
// The last store is always out of bounds.
func.func @f(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<?xi32>
  }
  return
}
//--- after
func.func @f(%m: memref<?xi32>, %v: i32) {
  return
}
