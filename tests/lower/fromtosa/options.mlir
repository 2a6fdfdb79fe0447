// RUN: mlir-opt %s --tosa-to-arith | FileCheck %s --check-prefix=KEPT
// KEPT-COUNT-4: tosa.apply_scale

// RUN: mlir-opt %s --tosa-to-arith=include-apply-rescale=true -o %t
// RUN: FileCheck %s --check-prefix=WIDE --implicit-check-not=tosa.apply_scale < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// SAME: functions that behave the same: 5
// WIDE: arith.muli {{.*}} : i64

// RUN: mlir-opt %s --tosa-to-arith='include-apply-rescale=true use-32-bit=true' -o %t
// RUN: FileCheck %s --check-prefix=NARROW --implicit-check-not=tosa.apply_scale < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// NARROW-NOT: i64
// NARROW: func @wide_value

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named{prefer-conv2d-kernel-layout-hwcf}))' -o %t
// RUN: FileCheck %s --check-prefix=HWCF < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// HWCF: linalg.conv_2d_nhwc_hwcf

func.func @scalar(%x: i32, %multiplier: i32, %shift: i8) -> i32 {
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// The shifts are on either side of the boundary between two words.
func.func @vector(%x: vector<6xi32>) -> vector<6xi32> {
  %multiplier = arith.constant dense<1518500250> : vector<6xi32>
  %shift = arith.constant dense<[2, 30, 31, 32, 33, 62]> : vector<6xi8>
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = DOUBLE_ROUND} : (vector<6xi32>, vector<6xi32>, vector<6xi8>) -> vector<6xi32>
  return %0 : vector<6xi32>
}

func.func @tensor(%x: tensor<?xi16>, %multiplier: i32, %shift: tensor<?xi8>) -> tensor<?xi32> {
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (tensor<?xi16>, i32, tensor<?xi8>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func @wide_value(%x: i48, %multiplier: i16, %shift: i8) -> i32 {
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i48, i16, i8) -> i32
  return %0 : i32
}

func.func @conv2d(%x: tensor<1x2x3x2xi8>, %w: tensor<3x2x1x2xi8>, %bias: tensor<3xi32>, %zero: tensor<1xi8>) -> tensor<1x1x3x3xi32> {
  %0 = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x2x3x2xi8>, tensor<3x2x1x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x3xi32>
  return %0 : tensor<1x1x3x3xi32>
}
