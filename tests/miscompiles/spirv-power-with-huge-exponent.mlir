// 16^1.5 + (-2)^3 + 0.25^3e9 = 64 - 8 + 0. The last exponent does not fit an i32.
// The interpreter runs the input, and then the SPIR-V that the tool under test makes of it.
// RUN: mlir-runner %s -e main --entry-point-result=f32 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-math-to-spirv | mlir-runner -e main --entry-point-result=f32 | FileCheck %s --match-full-lines
// CHECK: 5.600000e+01

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
func.func @raise(%x: f32, %y: f32) -> f32 {
  %p = math.powf %x, %y : f32
  return %p : f32
}
func.func @main() -> f32 {
  %a = arith.constant 16.0 : f32
  %b = arith.constant 1.5 : f32
  %c = arith.constant -2.0 : f32
  %d = arith.constant 3.0 : f32
  %e = arith.constant 0.25 : f32
  %f = arith.constant 3.0e9 : f32
  %p = call @raise(%a, %b) : (f32, f32) -> f32
  %q = call @raise(%c, %d) : (f32, f32) -> f32
  %z = call @raise(%e, %f) : (f32, f32) -> f32
  %s = arith.addf %p, %q : f32
  %r = arith.addf %s, %z : f32
  return %r : f32
}
}
