// RUN: not mlir-runner %s --entry-point-result=void 2>&1 | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm | not mlir-runner --entry-point-result=void 2>&1 | FileCheck %s
// CHECK: undefined behaviour

// An empty memref has no first element, before lowering or after it.
func.func @main() {
  %m = memref.alloc() : memref<0xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<0xi32> -> memref<i32>, index, index, index
  %v = memref.load %base[] : memref<i32>
  vector.print %v : i32
  return
}
