// RUN: mlir-opt %s | mlir-opt | FileCheck %s --check-prefix=PRINT
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %true = arith.constant true
  %false = arith.constant false
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>

  // A tensor keeps the elements that its memref had.
  // PRINT: bufferization.to_buffer %{{.*}} : tensor<2xi32> to memref<2xi32>
  // CHECK: 1
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  %before = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  memref.store %nine, %m[%c0] : memref<2xi32>
  %old = tensor.extract %before[%c0] : tensor<2xi32>
  vector.print %old : i32

  // PRINT: bufferization.clone %{{.*}} : memref<2xi32> to memref<?xi32, strided<[3], offset: 1>>
  // PRINT: bufferization.materialize_in_destination %{{.*}} in writable
  // CHECK-NEXT: 9
  // CHECK-NEXT: 1
  %clone = bufferization.clone %m : memref<2xi32> to memref<?xi32, strided<[3], offset: 1>>
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  %cloned = memref.load %clone[%c0] : memref<?xi32, strided<[3], offset: 1>>
  vector.print %cloned : i32
  %stored = memref.load %m[%c0] : memref<2xi32>
  vector.print %stored : i32

  // PRINT: bufferization.alloc_tensor(%c2) size_hint=%c2 : tensor<?xi32>
  // PRINT: bufferization.alloc_tensor() copy(%{{.*}}) : tensor<?xi32>
  // CHECK-NEXT: 1
  %new = bufferization.alloc_tensor(%c2) size_hint=%c2 : tensor<?xi32>
  %filled = bufferization.materialize_in_destination %t in %new : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  %copy = bufferization.alloc_tensor() copy(%filled) : tensor<?xi32>
  %first = tensor.extract %copy[%c0] : tensor<?xi32>
  vector.print %first : i32
  bufferization.dealloc_tensor %copy : tensor<?xi32>

  // %m is listed twice and freed once. %clone is retained.
  // PRINT: bufferization.dealloc (%{{.*}} : memref<2xi32>, memref<2xi32>, memref<?xi32, strided<[3], offset: 1>>) if (%true, %true, %true) retain (
  // CHECK-NEXT: 1
  // CHECK-NEXT: 0
  // CHECK-NEXT: 9
  %owned = bufferization.dealloc (%m, %m, %clone : memref<2xi32>, memref<2xi32>, memref<?xi32, strided<[3], offset: 1>>)
    if (%true, %true, %true) retain (%clone : memref<?xi32, strided<[3], offset: 1>>)
  vector.print %owned : i1
  %unowned = bufferization.dealloc (%clone : memref<?xi32, strided<[3], offset: 1>>) if (%false) retain (%clone : memref<?xi32, strided<[3], offset: 1>>)
  vector.print %unowned : i1
  %kept = memref.load %clone[%c0] : memref<?xi32, strided<[3], offset: 1>>
  vector.print %kept : i32
  return
}
