// The expected values are worked out from the TOSA specification, and not from any lowering.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --canonicalize | mlir-runner --entry-point-result=void | FileCheck %s

func.func private @show_i32(%t: tensor<*xi32>) {
  %all = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %t, %all : (tensor<*xi32>, !tosa.shape<1>) -> tensor<?xi32>
  %zero = arith.constant 0 : index
  %length = tensor.dim %flat, %zero : tensor<?xi32>
  affine.for %i = 0 to %length {
    %x = tensor.extract %flat[%i] : tensor<?xi32>
    vector.print %x : i32 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

func.func private @show_i8(%t: tensor<*xi8>) {
  %all = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %t, %all : (tensor<*xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %zero = arith.constant 0 : index
  %length = tensor.dim %flat, %zero : tensor<?xi8>
  affine.for %i = 0 to %length {
    %x = tensor.extract %flat[%i] : tensor<?xi8>
    vector.print %x : i8 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

func.func private @show_f32(%t: tensor<*xf32>) {
  %all = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %t, %all : (tensor<*xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %zero = arith.constant 0 : index
  %length = tensor.dim %flat, %zero : tensor<?xf32>
  affine.for %i = 0 to %length {
    %x = tensor.extract %flat[%i] : tensor<?xf32>
    vector.print %x : f32 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

// CHECK: start

func.func private @broadcast() {
  %c0 = "tosa.const"() <{values = dense<[[10], [20]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %c1 = "tosa.const"() <{values = dense<[[1, 2, 3]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %0 = tosa.sub %c0, %c1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %r0 = tensor.cast %0 : tensor<2x3xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}9, 8, 7, 19, 18, 17,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// Division rounds towards zero.
func.func private @intdiv() {
  %c0 = "tosa.const"() <{values = dense<[7, -7, 7]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %c1 = "tosa.const"() <{values = dense<[2, 2, -2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = tosa.intdiv %c0, %c1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %r0 = tensor.cast %0 : tensor<3xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}3, -3, -3,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// The last bit shifted out rounds the result.
func.func private @shift_right() {
  %c0 = "tosa.const"() <{values = dense<[5, -5, 6, 7]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %c1 = "tosa.const"() <{values = dense<[1, 1, 2, 0]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %0 = tosa.arithmetic_right_shift %c0, %c1 {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %r0 = tensor.cast %0 : tensor<4xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}3, -2, 2, 7,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// 15/4 and -10/4 round half up.
func.func private @mul() {
  %c0 = "tosa.const"() <{values = dense<[5, -5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c1 = "tosa.const"() <{values = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c2 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %c0, %c1, %c2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %r0 = tensor.cast %0 : tensor<2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}4, -2,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// -(x - 1) + 2, clipped.
func.func private @negate() {
  %c0 = "tosa.const"() <{values = dense<[-128, 0, 127]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %c0, %c1, %c2 : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  %r0 = tensor.cast %0 : tensor<3xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}127, 3, -124,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// Ties go to even, and what is out of range saturates.
func.func private @cast() {
  %c0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, 0xFF800000]> : tensor<5xf32>}> : () -> tensor<5xf32>
  %0 = tosa.cast %c0 : (tensor<5xf32>) -> tensor<5xi8>
  %r0 = tensor.cast %0 : tensor<5xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}0, 2, -2, 127, -128,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func private @cast_unsigned() {
  %c0 = "tosa.const"() <{values = dense<[200, 1]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %0 = tosa.cast %c0 : (tensor<2xui8>) -> tensor<2xi32>
  %r0 = tensor.cast %0 : tensor<2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}200, 1,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// IGNORE turns a NaN into the lower bound.
func.func private @clamp() {
  %c0 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0, 0.5]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = tosa.clamp %c0 {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  %r0 = tensor.cast %0 : tensor<3xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}-1, 2, 0.5,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  return
}

func.func private @sigmoid() {
  %c0 = "tosa.const"() <{values = dense<[0.0, 0xFF800000]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.sigmoid %c0 : (tensor<2xf32>) -> tensor<2xf32>
  %r0 = tensor.cast %0 : tensor<2xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}0.5, 0,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  return
}

// x/4 + 1, clipped. One rounding takes 1/4 down.
func.func private @rescale() {
  %c0 = "tosa.const"() <{values = dense<[1, 2, -2, 1000]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c4 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %r0 = tensor.cast %0 : tensor<4xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}1, 2, 1, 127,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// Two take it up to 1/2 and then to 1.
func.func private @rescale_twice() {
  %c0 = "tosa.const"() <{values = dense<[1, 2, -2, 1000]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c4 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %r0 = tensor.cast %0 : tensor<4xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}2, 2, 0, 127,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// (255 - 128) * [1, 1/2], rounded.
func.func private @rescale_unsigned() {
  %c0 = "tosa.const"() <{values = dense<-1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c1 = "tosa.const"() <{values = dense<16384> : tensor<2xi16>}> : () -> tensor<2xi16>
  %c2 = "tosa.const"() <{values = dense<[14, 15]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c3 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<2xi16>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %r0 = tensor.cast %0 : tensor<2xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}127, 64,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// The greatest of nothing but -inf is -inf, and not the least finite float.
func.func private @reduce_max() {
  %c0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [1.0, 0x7FC00000]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %0 = tosa.reduce_max %c0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %r0 = tensor.cast %0 : tensor<2x1xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}-inf, 1,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  return
}

func.func private @reduce_product() {
  %c0 = "tosa.const"() <{values = dense<[[2, 3], [4, 5]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.reduce_product %c0 {axis = 0 : i32} : (tensor<2x2xi32>) -> tensor<1x2xi32>
  %r0 = tensor.cast %0 : tensor<1x2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}8, 15,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// The first of the greatest, or the first NaN.
func.func private @argmax() {
  %c0 = "tosa.const"() <{values = dense<[[1.0, 3.0, 3.0], [9.0, 0x7FC00000, 0x7FC00000]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %0 = tosa.argmax %c0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %r0 = tensor.cast %0 : tensor<2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}1, 1,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

func.func private @argmax_ignore() {
  %c0 = "tosa.const"() <{values = dense<[[0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %0 = tosa.argmax %c0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2xi32>
  %r0 = tensor.cast %0 : tensor<2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}1, 0,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// [0, 1] times [[1, 2], [3, 4]], once the zero points are taken away.
func.func private @matmul() {
  %c0 = "tosa.const"() <{values = dense<[[[1, 2]]]> : tensor<1x1x2xi8>}> : () -> tensor<1x1x2xi8>
  %c1 = "tosa.const"() <{values = dense<[[[0, 1], [2, 3]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %c0, %c1, %c2, %c3 : (tensor<1x1x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2xi32>
  %r0 = tensor.cast %0 : tensor<1x1x2xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}3, 4,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

// Padding stands for the zero point, so the inputs are 0, 1, 2, 3.
func.func private @conv2d() {
  %c0 = "tosa.const"() <{values = dense<[[[[2], [3], [4]]]]> : tensor<1x1x3x1xi8>}> : () -> tensor<1x1x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %c2 = "tosa.const"() <{values = dense<100> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c3 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = i32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  %r0 = tensor.cast %0 : tensor<1x1x3x1xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}110, 121, 132,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

func.func private @depthwise() {
  %c0 = "tosa.const"() <{values = dense<[[[[2.0, 3.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %c1 = "tosa.const"() <{values = dense<[[[[1.0, 10.0], [100.0, 1000.0]]]]> : tensor<1x1x2x2xf32>}> : () -> tensor<1x1x2x2xf32>
  %c2 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x1x1x2xf32>, tensor<1x1x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
  %r0 = tensor.cast %0 : tensor<1x1x1x4xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}2.5, 20.5, 300.5, 3000.5,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  return
}

// Each input puts down a copy of the kernel, two further on.
func.func private @transpose_conv2d() {
  %c0 = "tosa.const"() <{values = dense<[[[[1.0], [10.0]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %c1 = "tosa.const"() <{values = dense<[[[[1.0], [2.0], [3.0]]]]> : tensor<1x1x3x1xf32>}> : () -> tensor<1x1x3x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = f32, out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 1, 2>} : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  %r0 = tensor.cast %0 : tensor<1x1x5x1xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}2, 13, 20, 30, 0,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  return
}

// Padding is not counted, and a half goes away from zero.
func.func private @avg_pool() {
  %c0 = "tosa.const"() <{values = dense<[[[[4], [1], [-4]]]]> : tensor<1x1x3x1xi8>}> : () -> tensor<1x1x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %c0, %c1, %c2 {acc_type = i32, kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  %r0 = tensor.cast %0 : tensor<1x1x3x1xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}4, 3, -2,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func private @max_pool() {
  %c0 = "tosa.const"() <{values = dense<[[[[-4], [-9], [1]]]]> : tensor<1x1x3x1xi8>}> : () -> tensor<1x1x3x1xi8>
  %0 = tosa.max_pool2d %c0 {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x3x1xi8>) -> tensor<1x1x3x1xi8>
  %r0 = tensor.cast %0 : tensor<1x1x3x1xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}-4, -4, 1,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

// Samples at -1/4, 1/4, 3/4 and 5/4, in quarters. The edges repeat.
func.func private @resize() {
  %c0 = "tosa.const"() <{values = dense<[[[[10], [20]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %s1 = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %c0, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi32>
  %r0 = tensor.cast %0 : tensor<1x1x4x1xi32> to tensor<*xi32>
  // CHECK-NEXT: {{^}}40, 50, 70, 80,{{ *$}}
  call @show_i32(%r0) : (tensor<*xi32>) -> ()
  return
}

func.func private @resize_nearest() {
  %c0 = "tosa.const"() <{values = dense<[[[[10], [20]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %s1 = tosa.const_shape {values = dense<[1, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %c0, %s1, %s2, %s3 {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi8>
  %r0 = tensor.cast %0 : tensor<1x1x5x1xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}10, 10, 20, 20, 20,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func private @fft() {
  %c0 = "tosa.const"() <{values = dense<[[[3.0, 1.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %c1 = "tosa.const"() <{values = dense<[[[5.0, 1.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %0, %1 = tosa.fft2d %c0, %c1 {inverse = false} : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  %r0 = tensor.cast %0 : tensor<1x1x2xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}4, 2,{{ *$}}
  call @show_f32(%r0) : (tensor<*xf32>) -> ()
  %r1 = tensor.cast %1 : tensor<1x1x2xf32> to tensor<*xf32>
  // CHECK-NEXT: {{^}}6, 4,{{ *$}}
  call @show_f32(%r1) : (tensor<*xf32>) -> ()
  return
}

func.func private @pad() {
  %c0 = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %s1 = tosa.const_shape {values = dense<[1, 0, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c2 = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.pad %c0, %s1, %c2 : (tensor<1x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<2x3xi8>
  %r0 = tensor.cast %0 : tensor<2x3xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}9, 9, 9, 1, 2, 9,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func private @tile() {
  %c0 = "tosa.const"() <{values = dense<[[1], [2]]> : tensor<2x1xi8>}> : () -> tensor<2x1xi8>
  %s1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %c0, %s1 : (tensor<2x1xi8>, !tosa.shape<2>) -> tensor<4x2xi8>
  %r0 = tensor.cast %0 : tensor<4x2xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}1, 1, 2, 2, 1, 1, 2, 2,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func private @scatter() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %c2 = "tosa.const"() <{values = dense<[[[7], [8]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %0 = tosa.scatter %c0, %c1, %c2 : (tensor<1x3x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x3x1xi8>
  %r0 = tensor.cast %0 : tensor<1x3x1xi8> to tensor<*xi8>
  // CHECK-NEXT: {{^}}8, 0, 7,{{ *$}}
  call @show_i8(%r0) : (tensor<*xi8>) -> ()
  return
}

func.func @main() {
  vector.print str "start\n"
  call @broadcast() : () -> ()
  call @intdiv() : () -> ()
  call @shift_right() : () -> ()
  call @mul() : () -> ()
  call @negate() : () -> ()
  call @cast() : () -> ()
  call @cast_unsigned() : () -> ()
  call @clamp() : () -> ()
  call @sigmoid() : () -> ()
  call @rescale() : () -> ()
  call @rescale_twice() : () -> ()
  call @rescale_unsigned() : () -> ()
  call @reduce_max() : () -> ()
  call @reduce_product() : () -> ()
  call @argmax() : () -> ()
  call @argmax_ignore() : () -> ()
  call @matmul() : () -> ()
  call @conv2d() : () -> ()
  call @depthwise() : () -> ()
  call @transpose_conv2d() : () -> ()
  call @avg_pool() : () -> ()
  call @max_pool() : () -> ()
  call @resize() : () -> ()
  call @resize_nearest() : () -> ()
  call @fft() : () -> ()
  call @pad() : () -> ()
  call @tile() : () -> ()
  call @scatter() : () -> ()
  return
}
