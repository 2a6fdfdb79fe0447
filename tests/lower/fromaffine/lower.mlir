// The values that lowered programs give are checked in dialect/affine/execute.mlir.

// RUN: mlir-opt %s --lower-affine | FileCheck %s --implicit-check-not=affine.

// CHECK-LABEL: @ceildiv
// CHECK: %[[QUOTIENT:.*]] = arith.divsi %[[DIVIDEND:.*]], %c4
// CHECK: %[[USUAL:.*]] = arith.select
// CHECK-NEXT: %[[LEAST:.*]] = arith.cmpi slt, %[[DIVIDEND]], %c0
// CHECK-NEXT: arith.select %[[LEAST]], %[[QUOTIENT]], %[[USUAL]]
func.func @ceildiv(%x: index) -> index {
  %0 = affine.apply affine_map<(x) -> (x ceildiv 4)>(%x)
  return %0 : index
}

// A counter that starts from a constant is not the least index.
// CHECK-LABEL: @ceildiv_of_counter
// CHECK: scf.for %{{.*}} = %c0 to %arg1 step %c2 {
// CHECK-NOT: arith.cmpi slt
// CHECK: memref.store
func.func @ceildiv_of_counter(%m: memref<?xindex>, %n: index) {
  affine.for %i = 0 to %n step 2 {
    affine.store %i, %m[%i ceildiv 4] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: @condition
// CHECK: %[[FIRST:.*]] = arith.cmpi sge, %arg0, %c0
// CHECK: %[[SECOND:.*]] = arith.cmpi eq,
// CHECK: %[[BOTH:.*]] = arith.andi %[[FIRST]], %[[SECOND]]
// CHECK: scf.if %[[BOTH]] {
func.func @condition(%x: index, %y: index) {
  affine.if affine_set<()[x, y] : (x >= 0, y - 1 == 0)>()[%x, %y] {
    vector.print %x : index
  }
  return
}

// CHECK-LABEL: @no_counters
// CHECK: scf.parallel (%{{.*}}) = (%c0) to (%c1) step (%c1{{.*}}) init (%cst) -> f32 {
// CHECK: scf.reduce(%arg0 : f32) {
// CHECK: arith.mulf
func.func @no_counters(%x: f32) -> f32 {
  %0 = affine.parallel () = () to () reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// The terms that the loop does not change are added first. In that order they may overflow.
// CHECK-LABEL: @linearize
// CHECK: scf.for %[[I:.*]] = %c0
// CHECK: %[[INNER:.*]] = arith.muli %[[I]], %c12 overflow<nsw>
// CHECK: %[[OUTER:.*]] = arith.muli %arg0, %c4{{.*}} overflow<nsw>
// CHECK: %[[FIXED:.*]] = arith.addi %[[OUTER]], %arg1 : index
// CHECK: arith.addi %[[FIXED]], %[[INNER]] : index
func.func @linearize(%x: index, %y: index) {
  affine.for %i = 0 to 2 {
    %0 = affine.linearize_index [%i, %x, %y] by (3, 4) : index
    vector.print %0 : index
  }
  return
}

// The negation overflows only if the sum does, unless another term may be negative.
// CHECK-LABEL: @subtraction
// CHECK: arith.muli %arg0, %c-1{{.*}} overflow<nsw> : index
// CHECK: arith.muli %arg0, %c-1{{[_0-9]*}} : index
func.func @subtraction(%x: index) -> (index, index) {
  %0 = affine.apply affine_map<(d0) -> (20 - d0)>(%x)
  %1 = affine.apply affine_map<(d0) -> (-20 - d0)>(%x)
  return %0, %1 : index, index
}
