// RUN: mlir-opt %s --loop-invariant-code-motion | FileCheck %s

// Each operation leaves the loops that it does not depend on. A load and a division that may trap stay.
// CHECK-LABEL: func @nest
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      scf.for
// CHECK-NEXT:        arith.divui
// CHECK-NEXT:        memref.load
// CHECK-NEXT:        memref.store
func.func @nest(%lo: index, %hi: index, %step: index, %m: memref<?xi32>) {
  scf.for %i = %lo to %hi step %step {
    scf.for %j = %lo to %hi step %step {
      %area = arith.muli %hi, %hi : index
      %row = arith.addi %area, %i : index
      %ratio = arith.divui %area, %lo : index
      %v = memref.load %m[%row] : memref<?xi32>
      memref.store %v, %m[%ratio] : memref<?xi32>
    }
  }
  return
}
