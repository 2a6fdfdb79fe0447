// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s
// RUN: mlir-opt %s --sccp --verify-execution | FileCheck %s

// Other dialects fold with the value of a constant, whatever the type of its attribute.

// CHECK-LABEL: @narrower(
// CHECK: arith.constant -1 : i8
func.func @narrower() -> i8 {
  %a = llvm.mlir.constant(258 : index) : i8
  %b = llvm.mlir.constant(-3 : i4) : i8
  %sum = arith.addi %a, %b : i8
  return %sum : i8
}

// CHECK-LABEL: @lanes(
// CHECK: arith.addi
func.func @lanes() -> vector<2xi32> {
  %a = llvm.mlir.constant(dense<[1, 2]> : vector<2xindex>) : vector<2xi32>
  %sum = arith.addi %a, %a : vector<2xi32>
  return %sum : vector<2xi32>
}
