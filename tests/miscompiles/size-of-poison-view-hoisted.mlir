// The view is out of bounds, and so poison. Only a loop that never runs asks for its size.
// RUN: mlir-opt %s --loop-invariant-code-motion | mlir-runner --entry-point-result=i64 | FileCheck %s --match-full-lines
// CHECK: 0

func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %m = memref.alloca() : memref<4xi8>
  %view = memref.subview %m[0] [%c9] [1] : memref<4xi8> to memref<?xi8, strided<[1]>>
  %r = scf.for %i = %c0 to %c0 step %c1 iter_args(%v = %c0) -> index {
    %size = memref.dim %view, %c0 : memref<?xi8, strided<[1]>>
    scf.yield %size : index
  }
  return %r : index
}
