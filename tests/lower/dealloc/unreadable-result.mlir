// RUN: mlir-opt %s --buffer-deallocation-pipeline --verify-execution | FileCheck %s

// The caller gets a copy, so a result that could not be read before is no difference.

// CHECK-LABEL: func.func @tail(
// CHECK: memref.copy
func.func @tail(%all: memref<4xi8>, %start: index) -> memref<2xi8> {
  %view = "polygeist.subindex"(%all, %start) : (memref<4xi8>, index) -> memref<2xi8>
  return %view : memref<2xi8>
}
