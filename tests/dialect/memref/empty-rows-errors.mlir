// RUN: not mlir-runner %s --entry-point-result=void 2>&1 | FileCheck %s

func.func private @printMemrefF32(memref<*xf32>)

// CHECK: error: the memref to print has more than the limit of 1048576 empty rows
func.func @main() {
  %m = memref.alloc() : memref<1000000000000x0xf32>
  %any = memref.cast %m : memref<1000000000000x0xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
