// Either an overlapping copy is undefined in the original too, or it must not become memcpy.
// RUN: not mlir-opt %s --expand-strided-metadata --convert-to-llvm --verify-execution 2>&1 | FileCheck %s
// CHECK: could not run @overlap: undefined behaviour: the source and the target of a copy overlap

func.func @overlap(%m: memref<8xi32>) {
  %a = memref.subview %m[0] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1]>>
  %b = memref.subview %m[1] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<6xi32, strided<[1]>> to memref<6xi32, strided<[1], offset: 1>>
  return
}
