// Addresses keep their 64 bits, and so do the descriptors of the runtime library.
// RUN: mlir-opt %s --finalize-memref-to-llvm=index-bitwidth=32 --verify-execution | FileCheck %s

// CHECK: llvm.ptrtoint %{{.*}} : !llvm.ptr to i64
func.func @aligned(%x: i32) -> i32 {
  %m = memref.alloc() {alignment = 64} : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}

// CHECK: memref.copy
func.func @strided(%from: memref<2xi32, strided<[2]>>, %to: memref<2xi32>) {
  memref.copy %from, %to : memref<2xi32, strided<[2]>> to memref<2xi32>
  return
}
