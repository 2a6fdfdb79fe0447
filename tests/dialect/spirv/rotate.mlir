// RUN: mlir-opt %s | FileCheck %s

// It shares a verifier with the operations that have a group operation, and has none.
// CHECK: spirv.GroupNonUniformRotateKHR <Subgroup> %arg0, %arg1 : f32, i32 -> f32
func.func @without_cluster(%value: f32, %delta: i32) -> f32 {
  %0 = spirv.GroupNonUniformRotateKHR <Subgroup> %value, %delta : f32, i32 -> f32
  return %0 : f32
}
