// A remainder by what may be zero must stay in a loop that may never run.
// RUN: mlir-opt %s --loop-invariant-code-motion | FileCheck %s

// CHECK: llvm.srem %arg0, %{{[0-9]+}}
// CHECK-NEXT: scf.for
// CHECK-NEXT: llvm.urem %arg0, %arg1
func.func @remainders(%x: i32, %y: i32, %from: index, %to: index, %step: index) {
  %three = llvm.mlir.constant(3 : i32) : i32
  scf.for %i = %from to %to step %step {
    %0 = llvm.urem %x, %y : i32
    %1 = llvm.srem %x, %three : i32
  }
  return
}
