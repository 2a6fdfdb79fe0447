// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s

// A view keeps the number of rows even if they are empty.

// CHECK-LABEL: func.func @rows(
// CHECK-NEXT: return %arg0
func.func @rows(%rows: memref<?x0xf64>) -> memref<?x0xf64> {
  %c0 = arith.constant 0 : index
  %view = "polygeist.subindex"(%rows, %c0) : (memref<?x0xf64>, index) -> memref<?x0xf64>
  return %view : memref<?x0xf64>
}
