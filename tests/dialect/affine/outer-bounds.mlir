// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s

// CHECK-LABEL: @unproved_bound(
// CHECK: affine.delinearize_index %arg0 into (12, 8)
func.func @unproved_bound(%x: index, %y: index) -> index {
  %0:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %y] by (3, 4, 16) : index
  return %1 : index
}

// The first digit need not be below 1, so it must not become 0.
// CHECK-LABEL: @unproved_unit_bound(
// CHECK: affine.delinearize_index %arg0 into (4, 8)
func.func @unproved_unit_bound(%x: index, %y: index) -> (index, index) {
  %0:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %y] by (1, 4, 16) : index
  return %1, %0#0 : index, index
}
