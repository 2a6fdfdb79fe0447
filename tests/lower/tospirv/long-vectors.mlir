// RUN: mlir-opt %s --convert-to-spirv --verify-execution | mlir-opt | FileCheck %s

// CHECK: Vector16
// CHECK: !spirv.ptr<!spirv.array<2 x vector<8xi32>>, CrossWorkgroup>
func.func @double(%m: memref<2xvector<8xi32>>) {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<2xvector<8xi32>>
  %y = arith.addi %x, %x : vector<8xi32>
  memref.store %y, %m[%c1] : memref<2xvector<8xi32>>
  return
}
