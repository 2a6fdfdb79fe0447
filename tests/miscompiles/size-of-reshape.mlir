// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s

// A size that the type states is not read from the shape, which here says something else.

// CHECK-LABEL: func.func @stated(
// CHECK: memref.dim
func.func @stated(%second: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %dim = arith.select %second, %c1, %c0 : index
  %data = memref.alloca() : memref<8xi8>
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %view = memref.reshape %data(%shape) : (memref<8xi8>, memref<2xindex>) -> memref<?x4xi8>
  %size = memref.dim %view, %dim : memref<?x4xi8>
  return %size : index
}
