// What only --lower-to-llvm lowers: variables, and the quant dialect with its types.

// RUN: mlir-opt %s --lower-to-llvm -o %t
// RUN: FileCheck %s --implicit-check-not=tosa. --implicit-check-not=quant. < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// SAME: functions that behave the same: 4

// CHECK: llvm.mlir.global private @total
tosa.variable @total = dense<[1, 2]> : tensor<2xi8>

// The first read is not changed by the write after it.
func.func @accumulate(%x: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %before = tosa.variable_read @total : tensor<2xi8>
  %0 = tosa.bitwise_xor %before, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  tosa.variable_write @total, %0 : tensor<2xi8>
  %after = tosa.variable_read @total : tensor<2xi8>
  return %before, %after : tensor<2xi8>, tensor<2xi8>
}

!whole = !quant.uniform<u8<1:250>:f32, 0.25:128>
!rows = !quant.uniform<i8:f32:0, {0.5:-3, 2.0}>
!blocks = !quant.uniform<i8:f32:{1:2}, {{0.5:1, 4.0}}>

func.func @scalar(%x: f32) -> (i8, f32) {
  %0 = quant.qcast %x : f32 to !whole
  %1 = quant.scast %0 : !whole to i8
  %2 = quant.dcast %0 : !whole to f32
  return %1, %2 : i8, f32
}

func.func @per_axis(%x: tensor<2x?xf32>) -> tensor<2x?xi8> {
  %0 = quant.qcast %x : tensor<2x?xf32> to tensor<2x?x!rows>
  %1 = tosa.reverse %0 {axis = 1 : i32} : (tensor<2x?x!rows>) -> tensor<2x?x!rows>
  %2 = quant.scast %1 : tensor<2x?x!rows> to tensor<2x?xi8>
  return %2 : tensor<2x?xi8>
}

func.func @per_block(%x: tensor<2x4x!blocks>) -> tensor<2x4xf32> {
  %0 = quant.dcast %x : tensor<2x4x!blocks> to tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
