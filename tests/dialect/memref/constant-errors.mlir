// RUN: not mlir-runner %s --entry-point-result=i32 2>&1 | FileCheck %s

// CHECK: error: a constant of the type 'memref<i32>' has no memory to refer to
func.func @main() -> i32 {
  %m = arith.constant dense<1> : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
