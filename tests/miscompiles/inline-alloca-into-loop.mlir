// Each call frees its 4 KiB; inlined, 100000 rounds must not pile them up.
// RUN: mlir-runner -e main --entry-point-result=i32 %s | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --inline --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | mlir-runner --max-memory=64 -e main --entry-point-result=i32 | FileCheck %s --match-full-lines
// CHECK: 100000

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100000 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %t = func.call @g(%s) : (i32) -> i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func private @g(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %m = memref.alloca() : memref<1024xi32>
  memref.store %x, %m[%c0] : memref<1024xi32>
  %v = memref.load %m[%c0] : memref<1024xi32>
  %r = arith.addi %v, %one : i32
  return %r : i32
}
