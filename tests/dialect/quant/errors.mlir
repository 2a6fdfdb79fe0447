// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{unknown quantized type other}}
func.func private @f(!quant.other<i8>)

// -----

// expected-error @+1 {{illegal storage type prefix}}
func.func private @f(!quant.any<q8>)

// -----

// expected-error @+1 {{expected storage type width}}
func.func private @f(!quant.any<ux>)

// -----

// expected-error @+1 {{illegal storage type size: 33}}
func.func private @f(!quant.any<i33>)

// -----

// expected-error @+1 {{storage type must be integral}}
func.func private @f(!quant.any<f32>)

// -----

// expected-error @+1 {{minimum: -129}}
func.func private @f(!quant.any<i8<-129:1>>)

// -----

// expected-error @+1 {{maximum: 256}}
func.func private @f(!quant.any<u8<0:256>>)

// -----

// expected-error @+1 {{storage max: (2:1)}}
func.func private @f(!quant.uniform<i8<2:1>:f32, 1.0>)

// -----

// expected-error @+1 {{out of expressed type range}}
func.func private @f(!quant.uniform<i8:f16, 1.0e9>)

// -----

// expected-error @+1 {{illegal quantized dimension: -1}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error @+1 {{illegal quantized dimension: -2}}
func.func private @f(!quant.uniform<i8:f32:{-2:1}, {1.0}>)

// -----

// expected-error @+1 {{illegal block size: 0}}
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)

// -----

// expected-error @+1 {{ranks are not consistent}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>)

// -----

// expected-error @+1 {{illegal min and max}}
func.func private @f(!quant.calibrated<f32<2.0:1.0>>)

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{both scalars or both tensors}}
  %0 = quant.qcast %x : tensor<f32> to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{expressed type}}
  %0 = quant.qcast %x : f16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{or vice versa}}
  %0 = quant.scast %x : i8 to i8
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @+1 {{storage type in quantized type}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{may not use per-axis}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:1, {1.0, 2.0}>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{may not use sub-channel}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be less than tensor rank}}
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:1, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{does not match number of scales}}
  %0 = quant.qcast %x : tensor<2x3xf32> to tensor<2x3x!quant.uniform<i8:f32:1, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: tensor<*xf32>) {
  // expected-error @+1 {{must be ranked}}
  %0 = quant.qcast %x : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{dimension 1 must be less than tensor rank 1}}
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

func.func @f(%x: tensor<1x3xf32>) {
  // expected-error @+1 {{divisible by the corresponding block size 2}}
  %0 = quant.qcast %x : tensor<1x3xf32> to tensor<1x3x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

func.func @f(%x: tensor<0x4xf32>) {
  // expected-error @+1 {{size of zero is not allowed}}
  %0 = quant.qcast %x : tensor<0x4xf32> to tensor<0x4x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

func.func @f(%x: tensor<1x4x1xf32>) {
  // expected-error @+1 {{Rank of scales 2}}
  %0 = quant.qcast %x : tensor<1x4x1xf32> to tensor<1x4x1x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

func.func @f(%x: tensor<1x6xf32>) {
  // expected-error @+1 {{of scales tensor at axis 1}}
  %0 = quant.qcast %x : tensor<1x6xf32> to tensor<1x6x!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>>
  return
}

// -----

// Calibrated integers.
// expected-error @below {{invalid kind of type specified}}
// expected-error @below {{expecting float expressed type}}
func.func private @f(!quant.calibrated<i8<0.0:1.0>>)

// -----

// Calibrated without a range.
// expected-error @below {{expected floating point literal}}
// expected-error @below {{calibrated values must be present}}
func.func private @f(!quant.calibrated<f32<>>)
