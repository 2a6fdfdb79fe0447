// RUN: mlir-opt %s --convert-arith-to-llvm --verify-diagnostics

func.func @implied_body(%a: memref<2x2xf32>) {
  // expected-error @+1 {{needs the operations in its body that this conversion replaces; run --convert-linalg-to-loops first}}
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  return
}
