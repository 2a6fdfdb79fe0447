// Each operation prints as it was written, also by way of the generic form.

// RUN: mlir-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @arithmetic
func.func @arithmetic(%a: index, %b: index) {
  // CHECK: affine.apply affine_map<(d0)[s0] -> (d0 + s0 * 2)>(%arg0)[%arg1] {note}
  %0 = affine.apply affine_map<(i)[n] -> (i + 2 * n)>(%a)[%b] {note}
  // CHECK: affine.min affine_map<(d0) -> (d0, 4)>(%arg0)
  %1 = affine.min affine_map<(i) -> (i, 4)>(%a)
  // CHECK: affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1]
  %2 = affine.max affine_map<()[n] -> (n, 0)>()[%b]
  // CHECK: affine.linearize_index [%arg0, %arg1] by (4) : index
  %3 = affine.linearize_index [%a, %b] by (4) : index
  // CHECK: affine.linearize_index disjoint [%arg0, %arg1] by (%arg1, 4) : index
  %4 = affine.linearize_index disjoint [%a, %b] by (%b, 4) : index
  // CHECK: affine.delinearize_index %arg0 into (%arg1, 3) : index, index, index
  %5:3 = affine.delinearize_index %a into (%b, 3) : index, index, index
  return
}

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) {
  // CHECK: affine.for %[[I:.*]] = -1 to %arg0 step 2 {
  affine.for %i = -1 to %n step 2 {
    // CHECK-NEXT: affine.for %{{.*}} = max affine_map<(d0) -> (d0, 0)>(%[[I]]) to affine_map<()[s0] -> (s0 + 1)>()[%arg0]
    // CHECK-SAME: iter_args(%[[V:.*]] = %arg1) -> (f32) {
    // CHECK-NEXT: affine.yield %[[V]] : f32
    %0 = affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to affine_map<()[n] -> (n + 1)>()[%n] iter_args(%v = %x) -> f32 {
      affine.yield %v : f32
    }
    // CHECK: affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%[[I]])[%arg0] -> f32 {
    // CHECK: } else {
    %1 = affine.if affine_set<(i)[n] : (i == n)>(%i)[%n] -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %0 : f32
    }
  }
  // CHECK: affine.parallel (%{{.*}}, %{{.*}}) = (max(%arg0, 0), 1) to (9, min(symbol(%arg0) + 1, 5)) step (1, 2) reduce ("addf") -> (f32) {
  %2 = affine.parallel (%i, %j) = (max(%n, 0), 1) to (9, min(symbol(%n) + 1, 5)) step (1, 2) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<8x8xf32>, %tag: memref<1xi32>, %i: index, %n: index) {
  // CHECK: affine.load %arg0[%arg2 + 1, symbol(%arg3) mod 8] : memref<8x8xf32>
  %0 = affine.load %m[%i + 1, symbol(%n) mod 8] : memref<8x8xf32>
  // CHECK: affine.store %0, %arg0[0, %arg2] {note} : memref<8x8xf32>
  affine.store %0, %m[0, %i] {note} : memref<8x8xf32>
  // CHECK: affine.vector_load %arg0[%arg2, 0] : memref<8x8xf32>, vector<4xf32>
  %1 = affine.vector_load %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
  // CHECK: affine.vector_store %1, %arg0[%arg2, 4] : memref<8x8xf32>, vector<4xf32>
  affine.vector_store %1, %m[%i, 4] : memref<8x8xf32>, vector<4xf32>
  // CHECK: affine.prefetch %arg0[%arg2, 0], write, locality<2>, instr : memref<8x8xf32>
  affine.prefetch %m[%i, 0], write, locality<2>, instr : memref<8x8xf32>
  // CHECK: affine.dma_start %arg0[%arg2, 0], %arg0[0, 0], %arg1[0], %arg3, %arg2, %arg2 : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  affine.dma_start %m[%i, 0], %m[0, 0], %tag[0], %n, %i, %i : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  // CHECK: affine.dma_wait %arg1[0], %arg3 : memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// Within a loop, these are symbols: constants, pure operations on symbols, and fixed sizes.
// CHECK-LABEL: @symbols
func.func @symbols(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %rest = arith.remsi %n, %n : index
    %local = memref.alloc(%n) : memref<?xf32>
    %size = memref.dim %local, %c0 : memref<?xf32>
    // CHECK: affine.load %arg0[symbol(%c0) + symbol(%0) + symbol(%dim)]
    %0 = affine.load %m[symbol(%c0) + symbol(%rest) + symbol(%size)] : memref<?xf32>
  }
  return
}
