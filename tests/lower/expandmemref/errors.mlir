// RUN: mlir-opt %s --memref-expand --split-input-file --verify-diagnostics

func.func @reshape_to_other_space(%m: memref<4xf32>, %s: memref<1xindex>) {
  // expected-error @below {{'memref.reshape' op cannot be expanded, because it changes the memory space}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xindex>) -> memref<4xf32, 1>
  return
}
