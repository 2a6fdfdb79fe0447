// RUN: mlir-opt %s --canonicalize=test-convergence --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @allocations
// CHECK-NEXT: %[[A:.*]] = memref.alloc(%arg0) {alignment = 8 : i64} : memref<3x?xf32>
// CHECK-NEXT: %[[C:.*]] = memref.cast %[[A]]
// CHECK-NEXT: return %[[C]], %arg0
func.func @allocations(%n: index, %f: f32) -> (memref<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %kept = memref.alloc(%c3, %n) {alignment = 8} : memref<?x?xf32>
  %unread = memref.alloc() : memref<f32>
  memref.store %f, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %size = memref.dim %kept, %c1 : memref<?x?xf32>
  return %kept, %size : memref<?x?xf32>, index
}

// CHECK-LABEL: func.func @accesses
// CHECK-NEXT: %[[X:.*]] = memref.load %arg0[%arg3] : memref<4xf32>
// CHECK-NEXT: memref.store %[[X]], %arg0[%arg3] : memref<4xf32>
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: return
func.func @accesses(%m: memref<4xf32>, %other: memref<?xf32>, %empty: memref<0xf32>, %i: index) {
  %loose = memref.cast %m : memref<4xf32> to memref<?xf32>
  %x = memref.load %loose[%i] : memref<?xf32>
  memref.store %x, %loose[%i] : memref<?xf32>
  memref.copy %loose, %other : memref<?xf32> to memref<?xf32>
  memref.copy %other, %other : memref<?xf32> to memref<?xf32>
  memref.copy %empty, %other : memref<0xf32> to memref<?xf32>
  return
}

// Joining these would give a cast that does not verify.
// CHECK-LABEL: func.func @contradictory_casts
// CHECK-COUNT-2: memref.cast
func.func @contradictory_casts(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>
  return %1 : memref<5xf32>
}

// CHECK-LABEL: func.func @scopes
// CHECK-NEXT: %[[A:.*]] = memref.alloca() : memref<f32>
// CHECK-NEXT: "ext.loop"
// CHECK-NEXT: memref.alloca_scope {
// CHECK-NEXT: "ext.use"(%[[A]])
func.func @scopes() {
  memref.alloca_scope {
    "ext.loop"() ({
      memref.alloca_scope {
        %a = memref.alloca() : memref<f32>
        "ext.use"(%a) : (memref<f32>) -> ()
      }
      "ext.end"() : () -> ()
    }) : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @dim_of_reshape
// CHECK-NEXT: %[[N:.*]] = memref.load %arg1[%arg2]
// CHECK-NEXT: %[[I:.*]] = arith.index_cast %[[N]]
// CHECK-NEXT: return %[[I]]
func.func @dim_of_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
}

// A load beside the reshape would run even if the dimension does not exist.
// CHECK-LABEL: func.func @guarded_dim_of_reshape
// CHECK-NOT: memref.load
// CHECK: memref.dim
func.func @guarded_dim_of_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %exists: i1) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  cf.cond_br %exists, ^yes, ^no
^yes:
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
^no:
  return %i : index
}

// CHECK-LABEL: func.func @subviews
// CHECK-NEXT: %[[S:.*]] = memref.subview %arg0[2, 0] [1, 2] [1, 2] : memref<8x4xf32> to memref<2xf32, strided<[2], offset: 8>>
// CHECK-NEXT: %[[C:.*]] = memref.cast %[[S]]
// CHECK-NEXT: return %[[C]]
func.func @subviews(%m: memref<8x4xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %whole = memref.subview %m[0, 0] [8, 4] [1, 1] : memref<8x4xf32> to memref<8x4xf32, strided<[4, 1]>>
  %loose = memref.cast %whole : memref<8x4xf32, strided<[4, 1]>> to memref<?x?xf32>
  %row = memref.subview %loose[%c2, 0] [1, %c2] [1, %c2] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %row : memref<?xf32, strided<[?], offset: ?>>
}

// The strides alone would say that the first dimension is dropped.
// CHECK-LABEL: func.func @dropped_dimension
// CHECK-NEXT: return %arg1
func.func @dropped_dimension(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %1 = memref.dim %0, %c1 : memref<1x?xf32, strided<[?, ?]>>
  return %1 : index
}

// CHECK-LABEL: func.func @reassembled
// CHECK: %[[FOUR:.*]] = arith.constant 4 : index
// CHECK-NEXT: return %arg0, %[[FOUR]]
func.func @reassembled(%m: memref<?x4xf32>) -> (memref<?x4xf32>, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, 4], strides: [4, 1] : memref<f32> to memref<?x4xf32>
  return %0, %strides#0 : memref<?x4xf32>, index
}

// One type does not mean one stride.
// CHECK-LABEL: func.func @new_stride
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [%arg1]
func.func @new_stride(%m: memref<4xf32, strided<[?]>>, %s: index) -> memref<4xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%s] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}

// CHECK-LABEL: func.func @negative_offset
// CHECK: memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [2], strides: [1]
func.func @negative_offset(%m: memref<4xf32>) -> memref<?xf32, strided<[1], offset: ?>> {
  %back = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.reinterpret_cast %m to offset: [%back], sizes: [%c2], strides: [1] : memref<4xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %0 : memref<?xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func.func @views
// CHECK-NEXT: %[[V:.*]] = memref.view %arg0[%arg1][] : memref<64xi8> to memref<2xf32>
// CHECK-NEXT: %[[C:.*]] = memref.cast %[[V]]
// CHECK-NEXT: %[[A:.*]] = memref.assume_alignment %arg2, 8
// CHECK-NEXT: return %[[C]], %[[A]]
func.func @views(%bytes: memref<64xi8>, %i: index, %m: memref<2x3xf32>) -> (memref<?xf32>, memref<2x3xf32>) {
  %c2 = arith.constant 2 : index
  %loose = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %view = memref.view %loose[%i][%c2] : memref<?xi8> to memref<?xf32>
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  %2 = memref.memory_space_cast %1 : memref<2x3xf32> to memref<2x3xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<2x3xf32, 1> to memref<2x3xf32>
  %4 = memref.assume_alignment %3, 8 : memref<2x3xf32>
  %5 = memref.assume_alignment %4, 8 : memref<2x3xf32>
  return %view, %5 : memref<?xf32>, memref<2x3xf32>
}

// CHECK-LABEL: func.func @reshapes
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
// CHECK-NEXT: memref.expand_shape %arg0 {{\[}}[0], [1], [2, 3]] output_shape [2, 3, 2, 2]
// CHECK-NEXT: return
func.func @reshapes(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>, memref<2x3x2x2xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %flat = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  %1 = memref.expand_shape %m [[0], [1], [2, 3, 4]] output_shape [2, 3, 2, 2, 1] : memref<2x3x4xf32> into memref<2x3x2x2x1xf32>
  %split = memref.collapse_shape %1 [[0], [1], [2], [3, 4]] : memref<2x3x2x2x1xf32> into memref<2x3x2x2xf32>
  return %flat, %rows, %split : memref<24xf32>, memref<2x12xf32>, memref<2x3x2x2xf32>
}

// CHECK-LABEL: func.func @reshapes_of_casts
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} into memref<32xf32>
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} into memref<2x4x4xf32>
// CHECK-NEXT: memref.cast
func.func @reshapes_of_casts(%m: memref<8x4xf32>) -> (memref<?xf32>, memref<?x4x4xf32>) {
  %c2 = arith.constant 2 : index
  %loose = memref.cast %m : memref<8x4xf32> to memref<?x4xf32>
  %0 = memref.collapse_shape %loose [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %1 = memref.expand_shape %loose [[0, 1], [2]] output_shape [%c2, 4, 4] : memref<?x4xf32> into memref<?x4x4xf32>
  return %0, %1 : memref<?xf32>, memref<?x4x4xf32>
}
