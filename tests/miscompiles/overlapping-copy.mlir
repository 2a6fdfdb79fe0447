// A copy between contiguous views reads its whole source first, so it may become memcpy only if the two are apart.
// RUN: mlir-opt %s --expand-strided-metadata --convert-to-llvm --verify-execution | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm --verify-execution | FileCheck %s
// RUN: mlir-opt %s --canonicalize --lower-to-llvm --verify-execution | FileCheck %s

// CHECK-LABEL: @overlap
// CHECK: llvm.intr.memmove
func.func @overlap(%m: memref<8xi32>) {
  %a = memref.subview %m[0] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1]>>
  %b = memref.subview %m[1] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<6xi32, strided<[1]>> to memref<6xi32, strided<[1], offset: 1>>
  return
}

// CHECK-LABEL: @dynamic_size
// CHECK: llvm.intr.memmove
func.func @dynamic_size(%m: memref<8xi32>, %n: index) {
  %a = memref.subview %m[0] [%n] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  %b = memref.subview %m[1] [%n] [1] : memref<8xi32> to memref<?xi32, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<?xi32, strided<[1]>> to memref<?xi32, strided<[1], offset: 1>>
  return
}

// Without its cast, the source would not be known to be contiguous.
// CHECK-LABEL: @contiguous_by_a_cast
// CHECK: llvm.intr.memmove
func.func @contiguous_by_a_cast(%a: memref<?x?xi32, strided<[?, 1]>>, %b: memref<?x?xi32>) {
  %dense = memref.cast %a : memref<?x?xi32, strided<[?, 1]>> to memref<?x?xi32>
  memref.copy %dense, %b : memref<?x?xi32> to memref<?x?xi32>
  return
}

// CHECK-LABEL: @through_a_new_buffer
// CHECK: llvm.intr.memcpy
// CHECK: llvm.intr.memcpy
func.func @through_a_new_buffer(%a: memref<8xi32>, %b: memref<8xi32>) {
  %new = memref.alloca() : memref<8xi32>
  memref.copy %a, %new : memref<8xi32> to memref<8xi32>
  memref.copy %new, %b : memref<8xi32> to memref<8xi32>
  return
}

// CHECK-LABEL: @chosen_after_the_allocation
// CHECK: llvm.intr.memmove
func.func @chosen_after_the_allocation(%a: memref<8xi32>, %c: i1) {
  %new = memref.alloca() : memref<8xi32>
  %either = arith.select %c, %new, %a : memref<8xi32>
  memref.copy %new, %either : memref<8xi32> to memref<8xi32>
  return
}
