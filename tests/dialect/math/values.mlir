// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines

// These functions never fold, so only running them shows their meaning.
func.func @main() {
  %two = arith.constant 2.0 : f32
  %four = arith.constant 4.0 : f32
  %eight = arith.constant 8.0 : f32
  %power = arith.constant -2 : i32
  // CHECK: 0.5
  %rsqrt = math.rsqrt %four : f32
  vector.print %rsqrt : f32
  // CHECK-NEXT: 2
  %cbrt = math.cbrt %eight : f32
  vector.print %cbrt : f32
  // CHECK-NEXT: 16
  %fma = math.fma %two, %four, %eight : f32
  vector.print %fma : f32
  // CHECK-NEXT: 4
  %clamped = math.clampf %eight to [%two, %four] : f32
  vector.print %clamped : f32
  // CHECK-NEXT: 0.0625
  %fpowi = math.fpowi %four, %power : f32, i32
  vector.print %fpowi : f32
  // CHECK-NEXT: 0.909297
  // CHECK-NEXT: -0.416147
  %sin, %cos = math.sincos %two : f32
  vector.print %sin : f32
  vector.print %cos : f32
  return
}
