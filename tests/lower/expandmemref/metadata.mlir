// RUN: mlir-opt %s --expand-strided-metadata --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.subview --implicit-check-not=_shape
// RUN: mlir-opt %s --expand-strided-metadata | mlir-runner --entry-point-result=i32 | FileCheck %s --check-prefix=VALUE

// CHECK-LABEL: func.func @row
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<()[s0] -> (s0 * 4 + 1)>()[%arg1]
// CHECK: memref.reinterpret_cast %base_buffer to offset: [%[[OFFSET]]], sizes: [2], strides: [2]
func.func @row(%m: memref<?x4xi32>, %i: index) -> memref<2xi32, strided<[2], offset: ?>> {
  %0 = memref.subview %m[%i, 1] [1, 2] [1, 2] : memref<?x4xi32> to memref<2xi32, strided<[2], offset: ?>>
  return %0 : memref<2xi32, strided<[2], offset: ?>>
}

// CHECK-LABEL: func.func @one_dynamic_size
// CHECK: %[[SIZE:.*]] = affine.apply affine_map<()[s0] -> (s0 floordiv 3)>()[%sizes]
// CHECK: sizes: [%[[SIZE]], 3], strides: [3, 1]
func.func @one_dynamic_size(%m: memref<?xi32>, %n: index) -> memref<?x3xi32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 3] : memref<?xi32> into memref<?x3xi32>
  return %0 : memref<?x3xi32>
}

// CHECK-LABEL: func.func @two_dynamic_sizes
// CHECK: sizes: [%arg1, %arg2], strides: [%arg2, 1]
func.func @two_dynamic_sizes(%m: memref<?xi32>, %rows: index, %columns: index) -> memref<?x?xi32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns] : memref<?xi32> into memref<?x?xi32>
  return %0 : memref<?x?xi32>
}

// CHECK-LABEL: func.func @allocated
// CHECK: %[[STRIDE:.*]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%arg0]
// CHECK: return %{{.*}}, %[[STRIDE]], %arg0
func.func @allocated(%n: index) -> (memref<i32, 1>, index, index) {
  %m = memref.alloc(%n) : memref<2x?x4xi32>
  %aligned = memref.assume_alignment %m, 4 : memref<2x?x4xi32>
  %far = memref.memory_space_cast %aligned : memref<2x?x4xi32> to memref<2x?x4xi32, 1>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %far
    : memref<2x?x4xi32, 1> -> memref<i32, 1>, index, index, index, index, index, index, index
  return %base, %strides#0, %sizes#1 : memref<i32, 1>, index, index
}

// CHECK-LABEL: func.func @pointer
// CHECK: memref.extract_aligned_pointer_as_index %arg0
func.func @pointer(%m: memref<8xi32>) -> index {
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [], strides: [] : memref<8xi32> to memref<i32, strided<[], offset: 2>>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<i32, strided<[], offset: 2>> -> index
  return %1 : index
}

// With a width of 1, the elements are a whole row apart.
// CHECK-LABEL: func.func @second_of_column
func.func @second_of_column(%m: memref<?x?xi32, strided<[?, 1]>>) -> i32 {
  %c1 = arith.constant 1 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xi32, strided<[?, 1]>> into memref<?xi32, strided<[?]>>
  %x = memref.load %flat[%c1] : memref<?xi32, strided<[?]>>
  return %x : i32
}

memref.global "private" constant @grid : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// VALUE: {{^}}3{{$}}
func.func @main() -> i32 {
  %grid = memref.get_global @grid : memref<2x2xi32>
  %column = memref.subview %grid[0, 0] [2, 1] [1, 1] : memref<2x2xi32> to memref<2x1xi32, strided<[2, 1]>>
  %loose = memref.cast %column : memref<2x1xi32, strided<[2, 1]>> to memref<?x?xi32, strided<[?, 1]>>
  %x = call @second_of_column(%loose) : (memref<?x?xi32, strided<[?, 1]>>) -> i32
  return %x : i32
}
