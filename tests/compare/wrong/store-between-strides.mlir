// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: after: {{.*}} 77, {{.*}} in the buffer around argument #0

//--- before
func.func @f(%m: memref<2xi32, strided<[2]>>) {
  %c1 = arith.constant 1 : index
  %k = arith.constant 77 : i32
  %dense = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<2xi32, strided<[2]>> to memref<3xi32>
  return
}
//--- after
func.func @f(%m: memref<2xi32, strided<[2]>>) {
  %c1 = arith.constant 1 : index
  %k = arith.constant 77 : i32
  %dense = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<2xi32, strided<[2]>> to memref<3xi32>
  memref.store %k, %dense[%c1] : memref<3xi32>
  return
}
