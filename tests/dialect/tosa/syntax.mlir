// RUN: mlir-opt %s | mlir-opt | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

// CHECK: tosa.variable @state = dense<1> : tensor<2xi8>
tosa.variable @state = dense<1> : tensor<2xi8>
// CHECK: tosa.variable @blank {note} : tensor<2x?xf32>
tosa.variable @blank {note} : tensor<2x?xf32>

// CHECK: points = #tosa.conv_quant<input_zp = -2, weight_zp = 1>
// CHECK-SAME: #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int4]>
func.func private @attributes() attributes {
  points = #tosa.conv_quant<weight_zp = 1, input_zp = -2>,
  target = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int4]>
}

// CHECK-LABEL: func @enumerations
func.func @enumerations(%x: tensor<32xf32>) {
  // CHECK-NEXT: tosa.maximum %arg0, %arg0 : (
  %0 = tosa.maximum %x, %x {nan_mode = PROPAGATE} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
  // CHECK-NEXT: tosa.minimum %arg0, %arg0 {nan_mode = IGNORE, note = unit} : (
  %1 = tosa.minimum %x, %x {note = unit, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
  // CHECK-NEXT: %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32}
  %2:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<32xf32>) -> (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>)
  // CHECK-NEXT: tosa.const_shape {values = dense<[4, 8]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape {values = dense<[4, 8]> : tensor<2xindex>} : () -> !tosa.shape<2>
  return
}

// CHECK-LABEL: func @control
func.func @control(%c: tensor<i1>) {
  // CHECK-NEXT: tosa.cond_if %arg0 (%arg1 = %arg0) : tensor<i1> (tensor<i1>) -> tensor<i1> {
  // CHECK-NEXT: ^bb0(%arg1: tensor<i1>):
  // CHECK: } {note}
  %0 = tosa.cond_if %c (%a = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  } else {
  ^bb0(%a: tensor<i1>):
    tosa.yield %c : tensor<i1>
  } {note}
  // CHECK-NEXT: tosa.while_loop (%arg1 = %0) : (tensor<i1>) -> tensor<i1> {
  // CHECK-NEXT: tosa.yield %arg1 : tensor<i1>
  // CHECK-NEXT: } do {
  // CHECK: } attributes {note}
  %1 = tosa.while_loop (%a = %0) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %a : tensor<i1>
  } do {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  } attributes {note}
  return
}
