// RUN: mlir-opt %s --convert-linalg-to-loops --verify-execution | FileCheck %s --implicit-check-not=linalg.

// CHECK-LABEL: func @matmul
// CHECK: %[[ROWS:.*]] = memref.dim %arg0, %c0
// CHECK: scf.for %[[I:.*]] = %c0 to %[[ROWS]] step %c1
// CHECK: scf.for %[[J:.*]] = %c0 to %c2
// CHECK: scf.for %[[K:.*]] = %c0 to %c3
// CHECK: memref.load %arg0[%[[I]], %[[K]]]
// CHECK: memref.load %arg1[%[[K]], %[[J]]]
// CHECK: memref.store %{{.*}}, %arg2[%[[I]], %[[J]]]
func.func @matmul(%a: memref<?x3xi8>, %b: memref<3x2xi8>, %c: memref<?x2xi32>) {
  linalg.matmul ins(%a, %b : memref<?x3xi8>, memref<3x2xi8>) outs(%c : memref<?x2xi32>)
  return
}

// CHECK-LABEL: func @window
// CHECK: affine.apply
func.func @window(%image: memref<1x7x2xf32>, %filter: memref<2x2xf32>, %out: memref<1x3x2xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%image, %filter : memref<1x7x2xf32>, memref<2x2xf32>) outs(%out : memref<1x3x2xf32>)
  return
}

// CHECK-LABEL: func @scalars_and_counters
// CHECK: scf.for %[[I:.*]] = %c0
// CHECK-NEXT: %[[X:.*]] = arith.addi %[[I]], %arg0
// CHECK-NEXT: memref.store %[[X]], %arg1[%[[I]]]
// CHECK-NEXT: memref.store %[[I]], %arg2[]
func.func @scalars_and_counters(%x: index, %m: memref<?xindex, strided<[2]>>, %last: memref<index>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : index) outs(%m, %last : memref<?xindex, strided<[2]>>, memref<index>) {
  ^bb0(%in: index, %a: index, %b: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %i, %in : index
    linalg.yield %sum, %i : index, index
  }
  return
}

// CHECK-LABEL: func @tensors_stay
// CHECK: linalg.fill
func.func @tensors_stay(%x: f32, %t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
