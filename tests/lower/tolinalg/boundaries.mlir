// RUN: rocmlir-opt %s --migraphx-to-linalg --verify-execution --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=migraphx
// RUN: rocmlir-opt %s --pass-pipeline='builtin.module(func.func(migraphx-to-linalg))' | FileCheck %s

// CHECK-LABEL: func @transposed_to_padded(%arg0: tensor<6xi8>) -> tensor<10xi8>
// CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} into tensor<3x2xi8>
// CHECK: linalg.transpose
// CHECK: arith.maxui
// CHECK: tensor.insert_slice {{.*}} tensor<2x3xi8> into tensor<2x5xi8>
func.func @transposed_to_padded(%x: !migraphx.shaped<2x3xui8, 1x2>) -> !migraphx.shaped<2x3xui8, 5x1> {
  %0 = migraphx.literal(dense<[[1, 200, 3], [4, 5, 6]]> : tensor<2x3xui8>) : <2x3xui8, 3x1>
  %1 = migraphx.max %x, %0 : <2x3xui8, 1x2>, <2x3xui8, 3x1> -> <2x3xui8, 5x1>
  return %1 : !migraphx.shaped<2x3xui8, 5x1>
}

// CHECK-LABEL: func @broadcast_both_ways(%arg0: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
// CHECK: linalg.broadcast
// CHECK: tensor.extract_slice {{.*}} to tensor<1x3xf32>
// CHECK: return %{{.*}}, %arg0
func.func @broadcast_both_ways(%x: !migraphx.shaped<2x3xf32, 0x1>) -> (!migraphx.shaped<2x3xf32, 0x1>, !migraphx.shaped<2x3xf32, 0x1>) {
  %0 = migraphx.neg %x : <2x3xf32, 0x1> -> <2x3xf32, 0x1>
  return %0, %x : !migraphx.shaped<2x3xf32, 0x1>, !migraphx.shaped<2x3xf32, 0x1>
}

// Elements that overlap can be read.
// CHECK-LABEL: func @overlapping(%arg0: tensor<4xi32>) -> tensor<6xi32>
func.func @overlapping(%x: !migraphx.shaped<3x2xi32, 1x1>) -> !migraphx.shaped<3x2xi32, 2x1> {
  %0 = migraphx.pow %x, %x : <3x2xi32, 1x1>, <3x2xi32, 1x1> -> <3x2xi32, 2x1>
  return %0 : !migraphx.shaped<3x2xi32, 2x1>
}

!scalar = !migraphx.shaped<f32>

// CHECK-LABEL: func private @twice(%arg0: tensor<1xf32>) -> tensor<1xf32>
func.func private @twice(%x: !scalar) -> !scalar {
  %0 = migraphx.add %x, %x : !scalar, !scalar -> !scalar
  return %0 : !scalar
}

// CHECK-LABEL: func @calls_and_branches
// CHECK: call @twice(%{{.*}}) : (tensor<1xf32>) -> tensor<1xf32>
// CHECK: ^bb2(%{{.*}}: tensor<1xf32>):
func.func @calls_and_branches(%x: !scalar, %c: i1) -> !scalar {
  cf.br ^defines
^uses:
  %0 = migraphx.neg %early : !scalar -> !scalar
  %1 = call @twice(%0) : (!scalar) -> !scalar
  cf.cond_br %c, ^end(%1 : !scalar), ^end(%x : !scalar)
^end(%r: !scalar):
  return %r : !scalar
^defines:
  %early = migraphx.abs %x : !scalar -> !scalar
  cf.br ^uses
}

// CHECK-LABEL: func @markers(%arg0: tensor<2x2xui8>) -> (tensor<4xi8>, tensor<2x2xi8>)
func.func @markers(%t: tensor<2x2xui8>) -> (!migraphx.shaped<2x2xui8, 1x2>, tensor<2x2xi8>) {
  %0 = migraphx.mlir.as.underlying.shape %t : tensor<2x2xui8> to <2x2xui8, 1x2>
  %1 = migraphx.mlir.as.logical.shape %0 : <2x2xui8, 1x2> to tensor<2x2xi8>
  return %0, %1 : !migraphx.shaped<2x2xui8, 1x2>, tensor<2x2xi8>
}
