// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s

!t = tensor<2x3xf32>
!u = tensor<3x2xf32>
!any = tensor<?x?xf32>

// CHECK-LABEL: func @static_sizes_spread
// CHECK: linalg.add ins(%arg0, %{{.*}} : tensor<2x2xf32>, tensor<2x2xf32>) outs(%{{.*}} : tensor<2x2xf32>)
func.func @static_sizes_spread(%a: tensor<2x2xf32>, %b: !any) -> !any {
  %0 = linalg.add ins(%a, %b : tensor<2x2xf32>, !any) outs(%b : !any) -> !any
  return %0 : !any
}

// CHECK-LABEL: func @cast_of_result
// CHECK: %[[R:.*]] = linalg.negf {{.*}} -> tensor<2x2xf32>
// CHECK-NEXT: return %[[R]]
func.func @cast_of_result(%a: !any) -> tensor<2x2xf32> {
  %0 = linalg.negf ins(%a : !any) outs(%a : !any) -> !any
  %1 = tensor.cast %0 : !any to tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @identities
// CHECK-NEXT: return %arg0, %arg0, %arg0
func.func @identities(%a: !t, %b: !u, %c: !t) -> (!t, !t, !t) {
  %0 = linalg.transpose ins(%a : !t) outs(%b : !u) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : !u) outs(%c : !t) permutation = [1, 0]
  %2 = linalg.broadcast ins(%a : !t) outs(%c : !t) dimensions = []
  %3 = linalg.copy ins(%a : !t) outs(%a : !t) -> !t
  return %1, %2, %3 : !t, !t, !t
}

// CHECK-LABEL: func @broadcasts
// CHECK: linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg3 : tensor<3x4x2xf32>) dimensions = [1, 0]
// CHECK-NEXT: return
func.func @broadcasts(%v: tensor<2xf32>, %a: !t, %b: tensor<4x2x3xf32>, %c: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %0 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : !t) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : !t) outs(%b : tensor<4x2x3xf32>) dimensions = [0]
  %2 = linalg.transpose ins(%1 : tensor<4x2x3xf32>) outs(%c : tensor<3x4x2xf32>) permutation = [2, 0, 1]
  return %2 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func @fills
// CHECK-DAG: linalg.fill {{.*}} -> tensor<3x2xf32>
// CHECK-DAG: linalg.fill {{.*}} -> tensor<6xf32>
// CHECK-DAG: linalg.fill {{.*}} -> tensor<4x3xf32>
// CHECK-DAG: linalg.fill {{.*}} -> tensor<4x5xf32>
// CHECK-DAG: linalg.fill {{.*}} outs(%arg2
// CHECK: return %arg3,
func.func @fills(%a: !t, %b: !u, %c: !t, %x: f32, %i: index) -> (f32, !u, tensor<6xf32>, tensor<4x3xf32>, tensor<4x5xf32>, !t) {
  %f = linalg.fill ins(%x : f32) outs(%a : !t) -> !t
  %0 = tensor.extract %f[%i, %i] : !t
  %1 = linalg.transpose ins(%f : !t) outs(%b : !u) permutation = [1, 0]
  %2 = tensor.collapse_shape %f [[0, 1]] : !t into tensor<6xf32>
  %3 = tensor.concat dim(0) %f, %f : (!t, !t) -> tensor<4x3xf32>
  %4 = tensor.pad %f low[1, 1] high[1, 1] { ^bb0(%p: index, %q: index): tensor.yield %x : f32 } : !t to tensor<4x5xf32>
  %5 = linalg.copy ins(%f : !t) outs(%c : !t) -> !t
  return %0, %1, %2, %3, %4, %5 : f32, !u, tensor<6xf32>, tensor<4x3xf32>, tensor<4x5xf32>, !t
}

// CHECK-LABEL: func @on_memory
// CHECK-NEXT: linalg.fill ins(%arg2 : f32) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: return
func.func @on_memory(%none: memref<0xf32>, %m: memref<4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
