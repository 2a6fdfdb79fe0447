// RUN: polygeist-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @round_trips
// CHECK-NEXT:  return %arg0, %arg1
func.func @round_trips(%m: memref<?xi32>, %p: !llvm.ptr) -> (memref<?xi32>, !llvm.ptr) {
  %zero = arith.constant 0 : index
  %same = "polygeist.subindex"(%m, %zero) : (memref<?xi32>, index) -> memref<?xi32>
  %a = "polygeist.memref2pointer"(%same) : (memref<?xi32>) -> !llvm.ptr
  %b = "polygeist.pointer2memref"(%a) : (!llvm.ptr) -> memref<?xi32>
  %c = "polygeist.pointer2memref"(%p) : (!llvm.ptr) -> memref<?xf32>
  %d = "polygeist.memref2pointer"(%c) : (memref<?xf32>) -> !llvm.ptr
  return %b, %d : memref<?xi32>, !llvm.ptr
}

// CHECK-LABEL: @other_element
// CHECK-NEXT:  "polygeist.memref2pointer"(%arg0) : (memref<4xi32>)
// CHECK-NEXT:  "polygeist.pointer2memref"
func.func @other_element(%m: memref<4xi32>) -> memref<?xi8> {
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  %a = "polygeist.memref2pointer"(%any) : (memref<?xi32>) -> !llvm.ptr
  %b = "polygeist.pointer2memref"(%a) : (!llvm.ptr) -> memref<?xi8>
  return %b : memref<?xi8>
}
