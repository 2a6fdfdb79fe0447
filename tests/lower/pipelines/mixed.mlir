// RUN: mlir-opt %s --lower-to-llvm -o %t
// RUN: FileCheck %s --implicit-check-not=memrefCopy < %t
// RUN: mlir-runner --same-as %s %t | FileCheck %s --check-prefix=SAME
// SAME: functions that behave the same: 4

// CHECK-LABEL: llvm.func @loop_in_scope
// CHECK: llvm.intr.stacksave
// CHECK: llvm.intr.stackrestore
func.func @loop_in_scope(%x: i8) -> i8 {
  %r = memref.alloca_scope -> (i8) {
    %m = memref.alloca() : memref<4xi8>
    linalg.fill ins(%x : i8) outs(%m : memref<4xi8>)
    %y = affine.load %m[3] : memref<4xi8>
    memref.alloca_scope.return %y : i8
  }
  return %r : i8
}

// The program frees its own memref, and the lowering frees the buffer of the sum.
// CHECK-LABEL: llvm.func @tensors_and_memrefs
// CHECK-COUNT-3: llvm.call @free
// CHECK-NOT: llvm.call @free
// CHECK: llvm.return
func.func @tensors_and_memrefs(%t: tensor<4xi8>, %out: memref<2xi8>) {
  %sum = arith.addi %t, %t : tensor<4xi8>
  %m = bufferization.to_buffer %sum : tensor<4xi8> to memref<4xi8>
  %odd = memref.subview %m[1] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2], offset: 1>>
  %own = memref.alloc() : memref<2xi8>
  memref.copy %odd, %own : memref<2xi8, strided<[2], offset: 1>> to memref<2xi8>
  memref.copy %own, %out : memref<2xi8> to memref<2xi8>
  memref.dealloc %own : memref<2xi8>
  memref.dealloc %m : memref<4xi8>
  return
}

// CHECK-LABEL: llvm.func @polygeist
func.func @polygeist(%m: memref<4xi32>) -> i32 {
  %p = "polygeist.memref2pointer"(%m) : (memref<4xi32>) -> !llvm.ptr
  %x = llvm.load %p : !llvm.ptr -> i32
  return %x : i32
}

// CHECK-LABEL: llvm.func @known_size
func.func @known_size(%m: memref<4xi32>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xi32> -> memref<i32>, index, index, index
  return %size : index
}
