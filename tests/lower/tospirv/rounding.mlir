// RUN: mlir-opt %s --convert-to-spirv --verify-execution 2>&1 | FileCheck %s --implicit-check-not=remark

// CHECK-COUNT-4: spirv.FConvert {{.*}}fp_rounding_mode
func.func @modes(%x: f64) -> (f32, f32, f32, f32) {
  %0 = arith.truncf %x to_nearest_even : f64 to f32
  %1 = arith.truncf %x downward : f64 to f32
  %2 = arith.truncf %x upward : f64 to f32
  %3 = arith.truncf %x toward_zero : f64 to f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
