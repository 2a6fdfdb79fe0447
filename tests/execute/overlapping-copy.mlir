// RUN: mlir-runner %s -e interleaved --entry-point-result=i32 | FileCheck %s --match-full-lines
// CHECK: 3
// RUN: mlir-runner %s -e shifted --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner -e shifted --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --handshake-legalize-memrefs | mlir-runner -e shifted --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: not mlir-runner %s -e reversed --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: undefined behaviour: the source and the target of a strided copy overlap

memref.global "private" @row : memref<4xi32> = dense<[1, 2, 3, 4]>

// The views share a range, and no element. A view may also be copied to itself.
func.func @interleaved() -> i32 {
  %m = memref.get_global @row : memref<4xi32>
  %even = memref.subview %m[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  %odd = memref.subview %m[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  memref.copy %even, %odd : memref<2xi32, strided<[2]>> to memref<2xi32, strided<[2], offset: 1>>
  memref.copy %m, %m : memref<4xi32> to memref<4xi32>
  %c3 = arith.constant 3 : index
  %last = memref.load %m[%c3] : memref<4xi32>
  return %last : i32
}

// Contiguous views may overlap.
func.func @shifted() -> i32 {
  %m = memref.get_global @row : memref<4xi32>
  %low = memref.subview %m[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  memref.copy %low, %high : memref<3xi32, strided<[1]>> to memref<3xi32, strided<[1], offset: 1>>
  %c3 = arith.constant 3 : index
  %last = memref.load %m[%c3] : memref<4xi32>
  return %last : i32
}

func.func @reversed() {
  %m = memref.get_global @row : memref<4xi32>
  %back = memref.reinterpret_cast %m to offset: [3], sizes: [4], strides: [-1] : memref<4xi32> to memref<4xi32, strided<[-1], offset: 3>>
  memref.copy %back, %m : memref<4xi32, strided<[-1], offset: 3>> to memref<4xi32>
  return
}
