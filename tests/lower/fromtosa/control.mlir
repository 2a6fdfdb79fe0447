// RUN: mlir-opt %s --tosa-to-scf --tosa-to-linalg-pipeline --tosa-to-tensor --tosa-to-arith -o %t
// RUN: FileCheck %s --implicit-check-not=tosa. < %t
// RUN: mlir-runner --same-as %s %t 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=remark
// SAME: functions that behave the same: 5

// CHECK-LABEL: func @choose
// CHECK: scf.if
func.func @choose(%c: tensor<1xi1>, %x: tensor<2xi8>, %y: tensor<2xi8>) -> tensor<?xi8> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<1xi1> (tensor<2xi8>) -> tensor<?xi8> {
  ^bb0(%a: tensor<?xi8>):
    %1 = tosa.bitwise_not %a : (tensor<?xi8>) -> tensor<*xi8>
    tosa.yield %1 : tensor<*xi8>
  } else {
  ^bb0(%a: tensor<2xi8>):
    tosa.yield %y : tensor<2xi8>
  }
  return %0 : tensor<?xi8>
}

// The tensor doubles in length on each turn.
// CHECK-LABEL: func @grow
// CHECK: scf.while
func.func @grow(%x: tensor<1xi8>) -> tensor<?xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %three = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %start = tensor.cast %x : tensor<1xi8> to tensor<?xi8>
  %0:2 = tosa.while_loop (%i = %zero, %t = %start) : (tensor<i32>, tensor<?xi8>) -> (tensor<i32>, tensor<?xi8>) {
    %more = tosa.greater %three, %i : (tensor<i32>, tensor<i32>) -> tensor<*xi1>
    tosa.yield %more : tensor<*xi1>
  } do {
  ^bb0(%i: tensor<i32>, %t: tensor<?xi8>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %not = tosa.bitwise_not %t : (tensor<?xi8>) -> tensor<?xi8>
    %both = tosa.concat %t, %not {axis = 0 : i32} : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    tosa.yield %next, %both : tensor<i32>, tensor<?xi8>
  }
  return %0#1 : tensor<?xi8>
}

// A dynamic size of 1 is repeated, though no type says that it is 1.
// CHECK-LABEL: func @stretch
func.func @stretch(%x: tensor<1xi8>, %y: tensor<3xi8>, %hide: i1) -> tensor<?xi8> {
  %short = tensor.cast %x : tensor<1xi8> to tensor<?xi8>
  %long = tensor.cast %y : tensor<3xi8> to tensor<?xi8>
  %a = arith.select %hide, %short, %long : tensor<?xi8>
  %b = arith.select %hide, %long, %short : tensor<?xi8>
  %0 = tosa.bitwise_xor %a, %b : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// Each operation on shapes gives one amount of padding, which shows in the shape of the result.
// CHECK-LABEL: func @shapes
func.func @shapes(%x: tensor<?xi8>, %y: tensor<1x1x1x1x1x1xi8>, %value: tensor<1xi8>) -> tensor<?x?x?x?x?x?xi8> {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
  %pair = tosa.const_shape {values = dense<[9, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %three = tosa.slice_shape %pair, %one, %one : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %rest = tosa.mod_shape %n, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %down = tosa.div_floor_shape %n, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %up = tosa.div_ceil_shape %n, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %gap = tosa.sub_shape %up, %down : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %below = tosa.log2_floor_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %above = tosa.log2_ceil_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %extra = tosa.sub_shape %above, %below : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %power = tosa.exp2_shape %gap : (!tosa.shape<1>) -> !tosa.shape<1>
  %sum = tosa.add_shape %gap, %extra : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %product = tosa.mul_shape %gap, %extra : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %least = tosa.min_shape %rest, %down : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %most = tosa.max_shape %gap, %extra : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %zeros = tosa.const_shape {values = dense<0> : tensor<6xindex>} : () -> !tosa.shape<6>
  %all = tosa.concat_shape %zeros, %below, %power, %sum, %product, %least, %most
    : (!tosa.shape<6>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<12>
  %0 = tosa.pad %y, %all, %value : (tensor<1x1x1x1x1x1xi8>, !tosa.shape<12>, tensor<1xi8>) -> tensor<?x?x?x?x?x?xi8>
  return %0 : tensor<?x?x?x?x?x?xi8>
}

!q = !quant.uniform<u8:f32, 0.5:128>

// CHECK-LABEL: func @quantized
func.func @quantized(%x: tensor<1x2x2x!q>) -> tensor<1x2x2xi32> {
  %zero = "tosa.const"() <{values = dense<128> : tensor<1xui8>}> : () -> tensor<1xui8>
  %w = "tosa.const"() <{values = dense<[[[1, 200], [3, 255]]]> : tensor<1x2x2xui8>}> : () -> tensor<1x2x2x!q>
  %0 = tosa.maximum %x, %w : (tensor<1x2x2x!q>, tensor<1x2x2x!q>) -> tensor<1x2x2x!q>
  %1 = tosa.matmul %0, %w, %zero, %zero : (tensor<1x2x2x!q>, tensor<1x2x2x!q>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x2x2xi32>
  return %1 : tensor<1x2x2xi32>
}
