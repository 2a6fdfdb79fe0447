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

// A whole loop moves once all that stays within it allows, behind what has left it.
// CHECK-LABEL: func @whole_loop
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    %[[FREE:.*]] = affine.for
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      affine.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    affine.for
// CHECK-NEXT:      arith.subi
// CHECK-NEXT:      affine.for
// CHECK-NEXT:        arith.xori
// CHECK:           memref.store %[[FREE]]
func.func @whole_loop(%lo: index, %hi: index, %m: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    %free = affine.for %j = 0 to 8 iter_args(%sum = %lo) -> index {
      %area = arith.muli %hi, %hi : index
      %next = arith.addi %sum, %area : index
      affine.yield %next : index
    }
    %tied = affine.for %j = 0 to 8 iter_args(%bits = %lo) -> index {
      %rest = arith.subi %hi, %i : index
      %next = arith.xori %bits, %rest : index
      affine.yield %next : index
    }
    memref.store %free, %m[%tied] : memref<?xindex>
  }
  return
}
