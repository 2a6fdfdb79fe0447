// Folding runs the meanings, so it needs no rule of its own.

// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @overflow
// CHECK: tosa.add
func.func @overflow() -> tensor<1xi8> {
  %x = "tosa.const"() <{values = dense<100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.add %x, %x : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

// Halfway from entry 0 to entry 1, with 7 bits of fraction: (10 + 20) / 2 * 128.
// CHECK-LABEL: func @table
// CHECK-NEXT: "tosa.const"() <{values = dense<[1280, 1920]> : tensor<2xi32>}>
func.func @table() -> tensor<2xi32> {
  %x = "tosa.const"() <{values = dense<[-32768, -32704]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %first = "tosa.const"() <{values = dense<10> : tensor<1xi16>}> : () -> tensor<1xi16>
  %rest = "tosa.const"() <{values = dense<20> : tensor<512xi16>}> : () -> tensor<512xi16>
  %table = tosa.concat %first, %rest {axis = 0 : i32} : (tensor<1xi16>, tensor<512xi16>) -> tensor<513xi16>
  %0 = tosa.table %x, %table : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// 40 needs a scale of 8 to come below 6, the largest f4E2M1FN. Then 5 is a tie, and rounds to 4.
// CHECK-LABEL: func @blocks
// CHECK-DAG: %[[SCALE:.*]] = "tosa.const"() <{values = dense<8.000000e+00> : tensor<1x1x1xf8E8M0FNU>}>
// CHECK-DAG: %[[BACK:.*]] = "tosa.const"() <{values = dense<3.200000e+01> : tensor<1x1x32xf32>}>
// CHECK-DAG: %[[DOT:.*]] = "tosa.const"() <{values = dense<3.276800e+04> : tensor<1x1x1xf32>}>
// CHECK: return %[[SCALE]], %[[BACK]], %[[DOT]]
func.func @blocks() -> (tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf32>, tensor<1x1x1xf32>) {
  %x = "tosa.const"() <{values = dense<40.0> : tensor<1x1x32xf32>}> : () -> tensor<1x1x32xf32>
  %data, %scale = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x32xf32>) -> (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>)
  %back = tosa.cast_from_block_scaled %data, %scale {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x32xf32>
  %dot = tosa.matmul_t_block_scaled %data, %scale, %data, %scale {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return %scale, %back, %dot : tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf32>, tensor<1x1x1xf32>
}
