// RUN: mlir-opt %s --memref-expand | FileCheck %s --implicit-check-not=memref.reshape

// CHECK-LABEL: func.func @ranked
// CHECK: %[[MIDDLE:.*]] = arith.index_cast
// CHECK: %[[STRIDE:.*]] = arith.muli %{{c5.*}}, %[[MIDDLE]]
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [2, %[[MIDDLE]], 5], strides: [%[[STRIDE]], 5, 1]
func.func @ranked(%m: memref<*xf32>, %shape: memref<3xi32>) -> memref<2x?x5xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<3xi32>) -> memref<2x?x5xf32>
  return %0 : memref<2x?x5xf32>
}

// CHECK-LABEL: func.func @unranked
// CHECK: %[[SIZE:.*]] = memref.load %arg1
// CHECK: %[[VIEW:.*]] = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%[[SIZE]]], strides: [1]
// CHECK: memref.cast %[[VIEW]] : memref<?xf32> to memref<*xf32>
func.func @unranked(%m: memref<*xf32>, %shape: memref<1xindex>) -> memref<*xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<1xindex>) -> memref<*xf32>
  return %0 : memref<*xf32>
}

// CHECK-LABEL: func.func @unknown_rank
// CHECK: memref.reshape
func.func @unknown_rank(%m: memref<*xf32>, %shape: memref<?xindex>) -> memref<*xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  return %0 : memref<*xf32>
}
