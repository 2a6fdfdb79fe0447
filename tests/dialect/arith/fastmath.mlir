// RUN: mlir-runner %s -e finite --entry-point-result=f32 | FileCheck %s
// RUN: not mlir-runner %s -e infinite --entry-point-result=f32 2>&1 | FileCheck %s --check-prefix=BROKEN

// CHECK: 6.000000e+00
func.func @finite() -> f32 {
  %x = arith.constant 3.0 : f32
  %r = arith.addf %x, %x fastmath<nnan,ninf> : f32
  return %r : f32
}

// BROKEN: error: {{.*}}poison
func.func @infinite() -> f32 {
  %x = arith.constant 3.0e38 : f32
  %r = arith.addf %x, %x fastmath<ninf> : f32
  return %r : f32
}
