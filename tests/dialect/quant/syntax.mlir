// RUN: mlir-opt %s | mlir-opt | FileCheck %s

// CHECK: @whole(!quant.uniform<i8:f32, 5.000000e-01>, !quant.uniform<u8<1:255>:f16, 2.500000e-01:128>)
func.func private @whole(!quant.uniform<si8<-128:127>:f32, 0.5:0>, !quant.uniform<ui8<1:255>:f16, 0.25:128>)

// CHECK: @per_axis(!quant.uniform<i8:f32:1, {2.000000e+00:-3,2.000000e+00}>)
func.func private @per_axis(!quant.uniform<i8:f32:1, {2.0:-3, 2.0}>)

// CHECK{LITERAL}: @per_block(!quant.uniform<i4:f32:{0:1, 1:2}, {{1.000000e+00:1, 2.000000e+00}, {3.000000e+00, 4.000000e+00}}>)
func.func private @per_block(!quant.uniform<i4:f32:{0:1, 1:2}, {{1.0:1, 2.0}, {3.0, 4.0}}>)

// CHECK: @others(!quant.any<u8>, !quant.any<i8<-8:7>:f32>, !quant.calibrated<f32<-1.000000e+00:2.000000e+00>>)
func.func private @others(!quant.any<u8>, !quant.any<i8<-8:7>:f32>, !quant.calibrated<f32<-1.0:2.0>>)
