// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s

// An index whose distance in bytes wraps around to zero gives poison, and not the first element.
func.func @far(%m: memref<?xi32>, %far: i1) -> memref<?xi32> {
  %zero = arith.constant 0 : index
  %huge = arith.constant 0x4000000000000000 : index
  %i = arith.select %far, %huge, %zero : index
  %0 = "polygeist.subindex"(%m, %i) : (memref<?xi32>, index) -> memref<?xi32>
  return %0 : memref<?xi32>
}
