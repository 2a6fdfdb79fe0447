// The lowering is right for a 32-bit machine.
// RUN: mlir-opt %s --finalize-memref-to-llvm=index-bitwidth=32 --verify-execution

func.func @f(%x: i32) -> i32 {
  %m = memref.alloc() {alignment = 64} : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %r : i32
}
