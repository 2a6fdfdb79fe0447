// RUN: mlir-opt %s --convert-complex-to-libm -o %t
// RUN: FileCheck %s < %t
// RUN: mlir-runner %t --entry-point-result=void | FileCheck %s --check-prefix=VALUE --match-full-lines
// RUN: mlir-opt %t --lower-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s --check-prefix=VALUE --match-full-lines

// CHECK-LABEL: @main
func.func @main() {
  %z = complex.constant [-3.0 : f32, 4.0 : f32] : complex<f32>
  // CHECK: call @csqrt({{.*}}) : (complex<f64>) -> complex<f64>
  // VALUE: 2
  %root = complex.sqrt %z : complex<f32>
  %im = complex.im %root : complex<f32>
  vector.print %im : f32
  // CHECK: math.powf
  // CHECK: call @cabs({{.*}}) : (complex<f64>) -> f64
  // VALUE-NEXT: 25
  %two = complex.constant [2.0 : f32, 0.0 : f32] : complex<f32>
  %square = complex.pow %z, %two : complex<f32>
  %length = complex.abs %square : complex<f32>
  vector.print %length : f32
  return
}
