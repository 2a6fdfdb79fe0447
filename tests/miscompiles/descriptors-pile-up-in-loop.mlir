// The cast and the dim each put a descriptor on the stack, which must not grow with each round.
// RUN: mlir-opt %s --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-runner --max-memory=1 --entry-point-result=i64 | FileCheck %s --match-full-lines
// CHECK: 150000

func.func @rank(%m: memref<*xf32>) -> index {
  %rank = memref.rank %m : memref<*xf32>
  return %rank : index
}

func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 50000 : index
  %m = memref.alloca() : memref<1x1x3x1xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %unranked = memref.cast %m : memref<1x1x3x1xf32> to memref<*xf32>
    %rank = func.call @rank(%unranked) : (memref<*xf32>) -> index
    %dim = arith.shrui %rank, %c1 : index
    %size = memref.dim %m, %dim : memref<1x1x3x1xf32>
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}
