// RUN: mlir-opt %s --allow-unregistered-dialect --cse | FileCheck %s

// CHECK-LABEL: func @commuted
// CHECK-NEXT:    %[[SUM:.*]] = arith.addi
// CHECK-NEXT:    %[[XY:.*]] = arith.subi
// CHECK-NEXT:    %[[YX:.*]] = arith.subi
// CHECK-NEXT:    return %[[SUM]], %[[SUM]], %[[XY]], %[[YX]]
func.func @commuted(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %x, %y : i32
  %1 = arith.addi %y, %x : i32
  %2 = arith.subi %x, %y : i32
  %3 = arith.subi %y, %x : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: func @dominance
// CHECK-NEXT:    %[[SUM:.*]] = arith.addi
// CHECK:         %[[LEFT:.*]] = arith.muli %[[SUM]]
// CHECK-NEXT:    return %[[LEFT]]
// CHECK:         %[[RIGHT:.*]] = arith.muli %[[SUM]]
// CHECK-NEXT:    return %[[RIGHT]]
func.func @dominance(%p: i1, %x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  cf.cond_br %p, ^left, ^right
^left:
  %again = arith.addi %x, %x : i32
  %l = arith.muli %again, %x : i32
  return %l : i32
^right:
  %r = arith.muli %sum, %x : i32
  return %r : i32
}

// A store in a region, or an unknown operation, separates two loads.
// CHECK-LABEL: func @loads
// CHECK:         %[[A:.*]] = memref.load
// CHECK-NEXT:    scf.if
// CHECK:         %[[B:.*]] = memref.load
// CHECK-NEXT:    "ext.anything"
// CHECK-NEXT:    %[[C:.*]] = memref.load
// CHECK-NEXT:    return %[[A]], %[[A]], %[[B]], %[[C]]
func.func @loads(%p: i1, %m: memref<i32>, %x: i32) -> (i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %p {
    memref.store %x, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  "ext.anything"() : () -> ()
  %3 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: func @regions
// CHECK-NEXT:    %[[R:.*]] = scf.if
// CHECK-NOT:     scf.if
// CHECK:         return %[[R]], %[[R]]
func.func @regions(%p: i1, %x: i32) -> (i32, i32) {
  %0 = scf.if %p -> i32 {
    %t = arith.muli %x, %x : i32
    scf.yield %t : i32
  } else {
    scf.yield %x : i32
  }
  %1 = scf.if %p -> i32 {
    %t = arith.muli %x, %x : i32
    scf.yield %t : i32
  } else {
    scf.yield %x : i32
  }
  return %0, %1 : i32, i32
}
