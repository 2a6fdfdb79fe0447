// llvm.powi takes one exponent for all lanes, so only --lower-to-llvm can lower this.
// RUN: mlir-opt %s --convert-math-to-llvm | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm --verify-execution | FileCheck %s --check-prefix=WHOLE

// CHECK: math.fpowi
// WHOLE: llvm.intr.pow(
func.func @powers(%x: vector<4xf64>, %n: vector<4xi32>) -> vector<4xf64> {
  %0 = math.fpowi %x, %n : vector<4xf64>, vector<4xi32>
  return %0 : vector<4xf64>
}
