// Each operation's meaning, before and after canonicalization.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --inline --canonicalize --mem2reg | mlir-runner --entry-point-result=void | FileCheck %s

memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
memref.global "private" @counter : memref<i32> = dense<5>
memref.global "private" constant @two_by_six : memref<2xindex> = dense<[2, 6]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %grid = memref.get_global @grid : memref<3x4xi32>

  // CHECK: {{^}}21{{$}}
  %column = memref.subview %grid[0, %c1] [2, 1] [2, 1] : memref<3x4xi32> to memref<2xi32, strided<[8], offset: ?>>
  %0 = memref.load %column[%c1] : memref<2xi32, strided<[8], offset: ?>>
  vector.print %0 : i32

  // CHECK-NEXT: {{^}}12{{$}}
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %split = memref.expand_shape %turned [[0, 1], [2]] output_shape [2, 2, 3]
    : memref<4x3xi32, strided<[1, 4]>> into memref<2x2x3xi32, strided<[2, 1, 4]>>
  %1 = memref.load %split[%c1, %c0, %c1] : memref<2x2x3xi32, strided<[2, 1, 4]>>
  vector.print %1 : i32

  // CHECK-NEXT: {{^}}13{{$}}
  // CHECK-NEXT: {{^}}6{{$}}
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %shape = memref.get_global @two_by_six : memref<2xindex>
  %halves = memref.reshape %flat(%shape) : (memref<12xi32>, memref<2xindex>) -> memref<?x?xi32>
  %2 = memref.load %halves[%c1, %c1] : memref<?x?xi32>
  vector.print %2 : i32
  %unranked = memref.cast %halves : memref<?x?xi32> to memref<*xi32>
  %width = memref.dim %unranked, %c1 : memref<*xi32>
  vector.print %width : index

  // CHECK-NEXT: {{^}}23{{$}}
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
    : memref<2xi32, strided<[8], offset: ?>> -> memref<i32>, index, index, index
  %diagonal = memref.reinterpret_cast %base to offset: [%offset], sizes: [3], strides: [5]
    : memref<i32> to memref<3xi32, strided<[5], offset: ?>>
  %3 = memref.load %diagonal[%c2] : memref<3xi32, strided<[5], offset: ?>>
  vector.print %3 : i32

  // CHECK-NEXT: {{^}}21{{$}}
  %pair = memref.alloc() : memref<2xi32>
  memref.copy %column, %pair : memref<2xi32, strided<[8], offset: ?>> to memref<2xi32>
  %grown = memref.realloc %pair(%c4) : memref<2xi32> to memref<?xi32>
  %4 = memref.load %grown[%c1] : memref<?xi32>
  vector.print %4 : i32

  // CHECK-NEXT: {{^}}11{{$}}
  %tag = memref.alloca() : memref<i32>
  memref.dma_start %grid[%c1, %c0], %grown[%c1], %c2, %tag[] : memref<3x4xi32>, memref<?xi32>, memref<i32>
  memref.dma_wait %tag[], %c2 : memref<i32>
  %5 = memref.load %grown[%c2] : memref<?xi32>
  vector.print %5 : i32
  memref.dealloc %grown : memref<?xi32>

  // CHECK-NEXT: {{^}}23{{$}}
  %byte = memref.alloca_scope -> i8 {
    %bytes = memref.alloca() : memref<8xi8>
    %word = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
    memref.store %3, %word[] : memref<i32>
    %low = memref.load %bytes[%c4] : memref<8xi8>
    memref.alloca_scope.return %low : i8
  }
  vector.print %byte : i8

  // CHECK-NEXT: {{^}}5{{$}}
  // CHECK-NEXT: {{^}}26{{$}}
  // CHECK-NEXT: {{^}}52{{$}}
  %counter = memref.get_global @counter : memref<i32>
  %6 = memref.atomic_rmw addi %0, %counter[] : (i32, memref<i32>) -> i32
  vector.print %6 : i32
  %7 = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%old: i32):
    %doubled = arith.addi %old, %old : i32
    memref.atomic_yield %doubled : i32
  }
  vector.print %7 : i32
  %8 = memref.load %counter[] : memref<i32>
  vector.print %8 : i32

  // CHECK-NEXT: {{^}}4{{$}}
  %spaced = memref.alloca()[%c4] : memref<2xi32, strided<[?], offset: 1>>
  %parts:4 = memref.extract_strided_metadata %spaced : memref<2xi32, strided<[?], offset: 1>> -> memref<i32>, index, index, index
  vector.print %parts#3 : index
  return
}
