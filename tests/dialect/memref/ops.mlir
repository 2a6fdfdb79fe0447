// Every operation survives a round trip, in its own syntax and in the generic one.

// RUN: mlir-opt %s | mlir-opt | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
// CHECK: memref.global @blank : memref<f32> = uninitialized
memref.global @blank : memref<f32> = uninitialized
// CHECK: memref.global @elsewhere : memref<4xi8>{{$}}
memref.global @elsewhere : memref<4xi8>

// CHECK-LABEL: func.func @memory
func.func @memory(%i: index, %f: f32) {
  // CHECK: %alloc = memref.alloc(%arg0)[%arg0] : memref<?xf32, strided<[?]>>
  %a = memref.alloc(%i)[%i] : memref<?xf32, strided<[?]>>
  // CHECK: %alloca = memref.alloca() {alignment = 16 : i64} : memref<4xf32>
  %b = memref.alloca() {alignment = 16} : memref<4xf32>
  // CHECK: memref.realloc %alloca(%arg0) : memref<4xf32> to memref<?xf32>
  %c = memref.realloc %b(%i) : memref<4xf32> to memref<?xf32>
  // CHECK: memref.get_global @table : memref<2xi32>
  %tag = memref.get_global @table : memref<2xi32>
  // CHECK: memref.load %alloca[%arg0] {nontemporal = true} : memref<4xf32>
  %x = memref.load %b[%i] {nontemporal = true} : memref<4xf32>
  // CHECK: memref.store %arg1, %alloca[%arg0] : memref<4xf32>
  memref.store %f, %b[%i] {nontemporal = false} : memref<4xf32>
  // CHECK: memref.copy %alloc, %alloca : memref<?xf32, strided<[?]>> to memref<4xf32>
  memref.copy %a, %b : memref<?xf32, strided<[?]>> to memref<4xf32>
  // CHECK: memref.prefetch %alloca[%arg0], write, locality<2>, instr {hot} : memref<4xf32>
  memref.prefetch %b[%i], write, locality<2>, instr {hot} : memref<4xf32>
  // CHECK: memref.dma_start %alloca[%arg0], %0[%arg0], %arg0, %1[%arg0], %arg0, %arg0 : memref<4xf32>, memref<?xf32>, memref<2xi32>
  memref.dma_start %b[%i], %c[%i], %i, %tag[%i], %i, %i : memref<4xf32>, memref<?xf32>, memref<2xi32>
  // CHECK: memref.dma_wait %1[%arg0], %arg0 : memref<2xi32>
  memref.dma_wait %tag[%i], %i : memref<2xi32>
  // CHECK: memref.atomic_rmw mulf %arg1, %alloca[%arg0] : (f32, memref<4xf32>) -> f32
  %y = memref.atomic_rmw mulf %f, %b[%i] : (f32, memref<4xf32>) -> f32
  // CHECK: memref.generic_atomic_rmw %alloca[%arg0] : memref<4xf32> {
  // CHECK-NEXT: ^bb0(%arg2: f32):
  // CHECK-NEXT: memref.atomic_yield %arg2 : f32
  %z = memref.generic_atomic_rmw %b[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  // CHECK: memref.alloca_scope -> (f32) {
  // CHECK-NEXT: memref.alloca_scope.return %arg1 : f32
  %w = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 }
  // CHECK: memref.dealloc %0 : memref<?xf32>
  memref.dealloc %c : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @views
func.func @views(%m: memref<?x4xf32>, %i: index, %bytes: memref<64xi8>, %shape: memref<1xi32>) {
  // CHECK: %cast = memref.cast %arg0 : memref<?x4xf32> to memref<*xf32>
  %0 = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  // CHECK: %memspacecast = memref.memory_space_cast %cast : memref<*xf32> to memref<*xf32, 1>
  %1 = memref.memory_space_cast %0 : memref<*xf32> to memref<*xf32, 1>
  // CHECK: %reinterpret_cast = memref.reinterpret_cast %cast to offset: [%arg1], sizes: [2], strides: [3] :
  %2 = memref.reinterpret_cast %0 to offset: [%i], sizes: [2], strides: [3] : memref<*xf32> to memref<2xf32, strided<[3], offset: ?>>
  // CHECK: %subview = memref.subview %arg0[%arg1, 0] [1, 2] [1, 2] :
  %3 = memref.subview %m[%i, 0] [1, 2] [1, 2] : memref<?x4xf32> to memref<2xf32, strided<[2], offset: ?>>
  // CHECK: %view = memref.view %arg2[%arg1][%arg1] : memref<64xi8> to memref<?xi32>
  %4 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xi32>
  // CHECK: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) :
  %5 = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, affine_map<(i, j) -> (j * 4 + i)>>
  // CHECK: %reshape = memref.reshape %arg0(%arg3) : (memref<?x4xf32>, memref<1xi32>) -> memref<?xf32>
  %6 = memref.reshape %m(%shape) : (memref<?x4xf32>, memref<1xi32>) -> memref<?xf32>
  // CHECK: %expand_shape = memref.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%arg1, 2, 2] :
  %7 = memref.expand_shape %m [[0], [1, 2]] output_shape [%i, 2, 2] : memref<?x4xf32> into memref<?x2x2xf32>
  // CHECK: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %8 = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  // CHECK: %assume_align = memref.assume_alignment %arg0, 8 : memref<?x4xf32>
  %9 = memref.assume_alignment %m, 8 : memref<?x4xf32>
  // CHECK: :2 = memref.distinct_objects %arg0, %arg2 : memref<?x4xf32>, memref<64xi8>
  %10:2 = memref.distinct_objects %m, %bytes : memref<?x4xf32>, memref<64xi8>
  // CHECK: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 :
  %11:6 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  // CHECK: %intptr = memref.extract_aligned_pointer_as_index %cast : memref<*xf32> -> index
  %12 = memref.extract_aligned_pointer_as_index %0 : memref<*xf32> -> index
  // CHECK: %dim = memref.dim %cast, %arg1 : memref<*xf32>
  %13 = memref.dim %0, %i : memref<*xf32>
  // CHECK: memref.rank %cast : memref<*xf32>
  %14 = memref.rank %0 : memref<*xf32>
  return
}
