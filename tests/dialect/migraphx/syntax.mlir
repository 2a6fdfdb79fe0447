// RUN: rocmlir-opt %s | rocmlir-opt | FileCheck %s
// RUN: rocmlir-opt %s --mlir-print-op-generic | rocmlir-opt --canonicalize | FileCheck %s

// CHECK: func.func private @types(!migraphx.shaped<i8>, !migraphx.shaped<5x?xf32, 0x1>, !migraphx.shaped<0x2xui4, ?x0>)
func.func private @types(!migraphx.shaped<i8>, !migraphx.shaped<5x?xf32, 0x1>, !migraphx.shaped<0x2xui4, ?x0>)

// CHECK-LABEL: func @operations
func.func @operations(%x: !migraphx.shaped<2xf32, 1>, %bias: !migraphx.shaped<2xi8, 0>) -> tensor<2xf16> {
  // CHECK-NEXT: migraphx.literal(dense<5.000000e-01> : tensor<1xf32>) : <2xf32, 0>
  %0 = migraphx.literal(dense<0.5> : tensor<1xf32>) : !migraphx.shaped<2xf32, 0>
  // CHECK-NEXT: migraphx.quantizelinear %arg0, %0, %arg1 : <2xf32, 1>, <2xf32, 0>, !migraphx.shaped<2xi8, 0> -> <2xi8, 1>
  %1 = migraphx.quantizelinear %x, %0, %bias : <2xf32, 1>, <2xf32, 0>, <2xi8, 0> -> <2xi8, 1>
  // CHECK-NEXT: migraphx.convert %1 : <2xi8, 1> to <2xf16, 1>
  %2 = migraphx.convert %1 : <2xi8, 1> to <2xf16, 1>
  // CHECK-NEXT: migraphx.mlir.as.logical.shape %2 : <2xf16, 1> to tensor<2xf16>
  %3 = migraphx.mlir.as.logical.shape %2 : <2xf16, 1> to tensor<2xf16>
  return %3 : tensor<2xf16>
}
