// RUN: not mlir-runner %s 2>&1 | FileCheck %s
// RUN: mlir-opt %s --sccp --inline | not mlir-runner 2>&1 | FileCheck %s

// CHECK: error: 'llvm.return' cannot be run: its types are not those of its function's results
func.func @half_lowered() -> memref<2xf32> {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

func.func @main() -> f32 {
  %m = call @half_lowered() : () -> memref<2xf32>
  %v = affine.load %m[0] : memref<2xf32>
  return %v : f32
}
