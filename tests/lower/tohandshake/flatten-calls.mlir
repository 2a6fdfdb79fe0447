// RUN: circt-opt %s --flatten-memref-calls | FileCheck %s

// CHECK: func private @kernel(memref<24xi8>, memref<1xi8>, memref<?x2xi8>)
func.func private @kernel(memref<2x3x4xi8>, memref<i8>, memref<?x2xi8>)

// CHECK: func @host(%arg0: memref<2x3x4xi8>,
// CHECK-NEXT: %[[A:.*]] = memref.collapse_shape %arg0 {{.*}} into memref<24xi8>
// CHECK-NEXT: %[[B:.*]] = memref.expand_shape %arg1 {{.*}} into memref<1xi8>
// CHECK-NEXT: call @kernel(%[[A]], %[[B]], %arg2)
func.func @host(%a: memref<2x3x4xi8>, %b: memref<i8>, %c: memref<?x2xi8>) {
  call @kernel(%a, %b, %c) : (memref<2x3x4xi8>, memref<i8>, memref<?x2xi8>) -> ()
  return
}
