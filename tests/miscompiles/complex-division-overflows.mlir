// The schoolbook formula would give NaNs.
// RUN: mlir-opt %s --convert-complex-to-llvm | mlir-runner --entry-point-result=f32 | FileCheck %s
// RUN: mlir-opt %s --convert-to-llvm | mlir-runner --entry-point-result=f32 | FileCheck %s
// CHECK: {{^}}1.000000e+00

func.func @main() -> f32 {
  %large = complex.constant [1.0e30 : f32, 1.0e30 : f32] : complex<f32>
  %quotient = complex.div %large, %large : complex<f32>
  %re = complex.re %quotient : complex<f32>
  return %re : f32
}
