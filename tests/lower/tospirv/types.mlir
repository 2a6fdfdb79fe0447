// RUN: mlir-opt %s --split-input-file --convert-func-to-spirv | FileCheck %s
// RUN: mlir-opt %s --split-input-file --convert-func-to-spirv=emulate-lt-32-bit-scalar-types=false \
// RUN:   | FileCheck %s --check-prefix=EXACT

// CHECK: spirv.func
// CHECK-SAME: @emulated(i32, ui32, i32, f32, i32, vector<3xi32>, f32, vector<2xf32>, !spirv.array<6 x i32>)
// EXACT: func.func private @emulated(
func.func private @emulated(i8, ui16, i4, f16, index, vector<3xi16>, vector<1xf32>, complex<f32>, tensor<2x3xi8>)

// CHECK: func.func private @too_wide(i64)
func.func private @too_wide(i64)
// CHECK: func.func private @odd_width(i3)
func.func private @odd_width(i3)
// CHECK: func.func private @five_lanes(vector<5xf32>)
func.func private @five_lanes(vector<5xf32>)
// CHECK: func.func private @no_class(memref<4xf32>)
func.func private @no_class(memref<4xf32>)

// CHECK: @packed(!spirv.ptr<!spirv.struct<(!spirv.array<3 x i32, stride=4> [0])>, StorageBuffer>)
func.func private @packed(memref<9xi8, #spirv.storage_class<StorageBuffer>>)
// CHECK: @padded(!spirv.ptr<!spirv.struct<(!spirv.array<35 x f32>)>, Workgroup>)
func.func private @padded(memref<4x5xf32, strided<[8, 1], offset: 3>, #spirv.storage_class<Workgroup>>)
// CHECK: @overlapping(!spirv.ptr<!spirv.struct<(!spirv.array<7 x f32>)>, Private>)
func.func private @overlapping(memref<4x4xf32, strided<[1, 1]>, #spirv.storage_class<Private>>)
// CHECK: @dynamic(!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, Uniform>)
func.func private @dynamic(memref<?xf32, #spirv.storage_class<Uniform>>)

// An emulated argument is passed sign-extended, and a block's arguments follow the function's.
// CHECK-LABEL: spirv.func @calls(
// CHECK: cf.br ^bb1(%arg0 : i32)
// CHECK: ^bb1(%[[X:.*]]: i32):
// CHECK: %[[UP:.*]] = spirv.ShiftLeftLogical %[[X]], %cst24_i32
// CHECK: %[[BACK:.*]] = spirv.ShiftRightArithmetic %[[UP]], %cst24_i32
// CHECK: spirv.FunctionCall @calls(%[[BACK]]) : (i32) -> i32
func.func @calls(%a: i8) -> i8 {
  cf.br ^next(%a : i8)
^next(%x: i8):
  %y = call @calls(%x) : (i8) -> i8
  return %y : i8
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Int8, Int64], []>, #spirv.resource_limits<>>} {
  // CHECK: @kernel(i8, i64, i8, !spirv.ptr<!spirv.array<9 x i8>, CrossWorkgroup>, !spirv.ptr<i8, CrossWorkgroup>)
  func.func private @kernel(i8, i64, f8E5M2,
    memref<9xi8, #spirv.storage_class<CrossWorkgroup>>, memref<?xi1, #spirv.storage_class<CrossWorkgroup>>)
}
