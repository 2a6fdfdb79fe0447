// A dynamic size reaches to the end of the source, before lowering and after.
// RUN: mlir-opt %s --lower-to-llvm --verify-execution -o %t
// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --match-full-lines

func.func @other_element(%m: memref<4xi32>) -> memref<?xi8> {
  %one = arith.constant 1 : index
  %bytes = "polygeist.subindex"(%m, %one) : (memref<4xi32>, index) -> memref<?xi8>
  return %bytes : memref<?xi8>
}

func.func @empty_rows(%m: memref<?x0xf64>) -> memref<?x0xf64> {
  %one = arith.constant 1 : index
  %rest = "polygeist.subindex"(%m, %one) : (memref<?x0xf64>, index) -> memref<?x0xf64>
  return %rest : memref<?x0xf64>
}

func.func private @print_size(%m: memref<?xi8>) {
  %zero = arith.constant 0 : index
  %size = memref.dim %m, %zero : memref<?xi8>
  vector.print %size : index
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %words = memref.alloca() : memref<4xi32>
  // CHECK: 12
  %bytes = func.call @other_element(%words) : (memref<4xi32>) -> memref<?xi8>
  func.call @print_size(%bytes) : (memref<?xi8>) -> ()
  // CHECK-NEXT: 10
  %rows = memref.alloca() : memref<3x5xi8>
  %rest = "polygeist.subindex"(%rows, %one) : (memref<3x5xi8>, index) -> memref<?xi8>
  func.call @print_size(%rest) : (memref<?xi8>) -> ()
  // CHECK-NEXT: 4611686018427387904
  %pointer = "polygeist.memref2pointer"(%rows) : (memref<3x5xi8>) -> !llvm.ptr
  %endless = "polygeist.pointer2memref"(%pointer) : (!llvm.ptr) -> memref<?xi8>
  func.call @print_size(%endless) : (memref<?xi8>) -> ()
  return
}
