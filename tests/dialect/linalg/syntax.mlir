// RUN: mlir-opt %s | mlir-opt --mlir-print-local-scope | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt --mlir-print-local-scope | FileCheck %s
// RUN: mlir-opt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefix=GENERIC

!m = tensor<4x4xf32>
!v = tensor<4xf32>

// CHECK-LABEL: func @written_out
func.func @written_out(%m: !m, %v: !v) -> (!v, !m, !m, !v, !v) {
  // CHECK: linalg.generic {doc = "rows", indexing_maps = [{{.*}}], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) attrs = {tag} {
  // CHECK-NEXT: ^bb0(%in: f32, %out: f32):
  %0 = linalg.generic {doc = "rows", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%m : !m) outs(%v : !v) attrs = {tag} {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %x, %sum : f32
    linalg.yield %next : f32
  } -> !v
  // CHECK: %mapped = linalg.map { arith.subf } ins(%arg0, %arg0
  %1 = linalg.map { arith.subf } ins(%m, %m : !m, !m) outs(%m : !m)
  // CHECK: linalg.map ins(%arg0, %arg0
  // CHECK-NEXT: (%in: f32, %in_{{.}}: f32, %init: f32) {
  %2 = linalg.map ins(%m, %m : !m, !m) outs(%m : !m) (%x: f32, %y: f32, %old: f32) {
    %swapped = arith.subf %y, %x : f32
    linalg.yield %swapped : f32
  }
  // CHECK: %reduced = linalg.reduce { arith.mulf {fastmath = #arith.fastmath<nnan>} } ins({{.*}} dimensions = [1]
  %3 = linalg.reduce { arith.mulf {fastmath = #arith.fastmath<nnan>} } ins(%m : !m) outs(%v : !v) dimensions = [1]
  // CHECK: %transposed = linalg.transpose ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) permutation = [0]
  %4 = linalg.transpose ins(%v : !v) outs(%v : !v) permutation = [0]
  return %0, %1, %2, %3, %4 : !v, !m, !m, !v, !v
}

// CHECK-LABEL: func @named
// GENERIC-LABEL: func @named
func.func @named(%bytes: memref<4x4xi8>, %words: memref<4x4xi32>, %image: memref<1x9x2xf32>, %filter: memref<2x2x3xf32>, %out: memref<1x3x3xf32>) {
  // CHECK: linalg.matmul ins(
  // GENERIC: arith.extsi
  linalg.matmul ins(%bytes, %bytes : memref<4x4xi8>, memref<4x4xi8>) outs(%words : memref<4x4xi32>)
  // CHECK: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, {{.*}}] {cast = #linalg.type_fn<cast_unsigned>} ins(
  // GENERIC: arith.extui
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %bytes : memref<4x4xi8>, memref<4x4xi8>) outs(%words : memref<4x4xi32>)
  // CHECK: linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(
  // GENERIC: arith.maxui
  linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%bytes, %bytes : memref<4x4xi8>, memref<4x4xi8>) outs(%bytes : memref<4x4xi8>)
  // CHECK: linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(
  // GENERIC: -> (d0, d1 * 2 + d3 * 3, d4)>, {{.*}} -> (d3, d4, d2)>, {{.*}} -> (d0, d1, d2)>]
  // GENERIC-SAME: ["parallel", "parallel", "parallel", "reduction", "reduction"]
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%image, %filter : memref<1x9x2xf32>, memref<2x2x3xf32>) outs(%out : memref<1x3x3xf32>)
  return
}
