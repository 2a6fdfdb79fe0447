// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%m: memref<4xi32, strided<[?]>>) -> i32 {
  %c2 = arith.constant 2 : index
  %r = memref.load %m[%c2] : memref<4xi32, strided<[?]>>
  return %r : i32
}
//--- after
func.func @f(%m: memref<4xi32, strided<[?]>>) -> i32 {
  %c2 = arith.constant 2 : index
  %d = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xi32, strided<[?]>> to memref<4xi32>
  %r = memref.load %d[%c2] : memref<4xi32>
  return %r : i32
}
