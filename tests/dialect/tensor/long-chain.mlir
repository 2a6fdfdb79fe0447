// RUN: mlir-opt %s --canonicalize=test-convergence | FileCheck %s

// A size is found through any number of updates.
// CHECK-COUNT-2: tensor.dim %arg0, %arg2
func.func @chain(%0: tensor<?xf32>, %x: f32, %i: index) -> (index, index) {
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  %2 = tensor.insert %x into %1[%i] : tensor<?xf32>
  %3 = tensor.insert %x into %2[%i] : tensor<?xf32>
  %4 = tensor.insert %x into %3[%i] : tensor<?xf32>
  %5 = tensor.insert %x into %4[%i] : tensor<?xf32>
  %6 = tensor.insert %x into %5[%i] : tensor<?xf32>
  %7 = tensor.insert %x into %6[%i] : tensor<?xf32>
  %8 = tensor.insert %x into %7[%i] : tensor<?xf32>
  %9 = tensor.insert %x into %8[%i] : tensor<?xf32>
  %10 = tensor.insert %x into %9[%i] : tensor<?xf32>
  %11 = tensor.insert %x into %10[%i] : tensor<?xf32>
  %12 = tensor.insert %x into %11[%i] : tensor<?xf32>
  %13 = tensor.insert %x into %12[%i] : tensor<?xf32>
  %14 = tensor.insert %x into %13[%i] : tensor<?xf32>
  %15 = tensor.insert %x into %14[%i] : tensor<?xf32>
  %16 = tensor.insert %x into %15[%i] : tensor<?xf32>
  %17 = tensor.insert %x into %16[%i] : tensor<?xf32>
  %18 = tensor.insert %x into %17[%i] : tensor<?xf32>
  %19 = tensor.insert %x into %18[%i] : tensor<?xf32>
  %20 = tensor.insert %x into %19[%i] : tensor<?xf32>
  %21 = tensor.insert %x into %20[%i] : tensor<?xf32>
  %22 = tensor.insert %x into %21[%i] : tensor<?xf32>
  %23 = tensor.insert %x into %22[%i] : tensor<?xf32>
  %24 = tensor.insert %x into %23[%i] : tensor<?xf32>
  %25 = tensor.insert %x into %24[%i] : tensor<?xf32>
  %26 = tensor.insert %x into %25[%i] : tensor<?xf32>
  %27 = tensor.insert %x into %26[%i] : tensor<?xf32>
  %28 = tensor.insert %x into %27[%i] : tensor<?xf32>
  %29 = tensor.insert %x into %28[%i] : tensor<?xf32>
  %30 = tensor.insert %x into %29[%i] : tensor<?xf32>
  %31 = tensor.insert %x into %30[%i] : tensor<?xf32>
  %32 = tensor.insert %x into %31[%i] : tensor<?xf32>
  %33 = tensor.insert %x into %32[%i] : tensor<?xf32>
  %34 = tensor.insert %x into %33[%i] : tensor<?xf32>
  %last = tensor.dim %34, %i : tensor<?xf32>
  %middle = tensor.dim %20, %i : tensor<?xf32>
  return %last, %middle : index, index
}
