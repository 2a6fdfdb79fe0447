// RUN: mlir-opt %s --convert-arith-to-llvm | FileCheck %s

// CHECK: return %arg0, %arg0 : i0, i0
func.func @product(%a: i0, %b: i0) -> (i0, i0) {
  %low, %high = arith.mulsi_extended %a, %b : i0
  return %low, %high : i0, i0
}
