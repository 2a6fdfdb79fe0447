// Each operation prints as it is written, also by way of the generic form.

// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

// CHECK-LABEL: func @ops
func.func @ops(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index) {
  // CHECK-NEXT: %0 = tensor.empty(%arg2) {tag} : tensor<?x2xf32>
  %0 = tensor.empty(%arg2) {tag} : tensor<?x2xf32>
  // CHECK-NEXT: %from_elements = tensor.from_elements %arg2, %arg2 : tensor<2xindex>
  %from_elements = tensor.from_elements %arg2, %arg2 : tensor<2xindex>
  // CHECK-NEXT: %splat = tensor.splat %arg1[%arg2] : tensor<?xf32>
  %splat = tensor.splat %arg1[%arg2] : tensor<?xf32>
  // CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<4xf32>
  %extracted = tensor.extract %arg0[%arg2] : tensor<4xf32>
  // CHECK-NEXT: %inserted = tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
  %inserted = tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
  // CHECK-NEXT: %dim = tensor.dim %arg0, %arg2 : tensor<4xf32>
  %dim = tensor.dim %arg0, %arg2 : tensor<4xf32>
  // CHECK-NEXT: %rank = tensor.rank %arg0 : tensor<4xf32>
  %rank = tensor.rank %arg0 : tensor<4xf32>
  // CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<*xf32>
  %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<*xf32>
  // CHECK-NEXT: %1 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
  %1 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
  // CHECK-NEXT: %reshape = tensor.reshape %cast(%from_elements) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %reshape = tensor.reshape %cast(%from_elements) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  // CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %collapsed = tensor.collapse_shape %0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  // CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %splat [[0, 1]] output_shape [%arg2, 2] : tensor<?xf32> into tensor<?x2xf32>
  %expanded = tensor.expand_shape %splat [[0, 1]] output_shape [%arg2, 2] : tensor<?xf32> into tensor<?x2xf32>
  // CHECK-NEXT: %extracted_slice = tensor.extract_slice %0[%arg2, 0] [1, 2] [1, 1] : tensor<?x2xf32> to tensor<2xf32>
  %extracted_slice = tensor.extract_slice %0[%arg2, 0] [1, 2] [1, 1] : tensor<?x2xf32> to tensor<2xf32>
  // CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0] [2] [%arg2] : tensor<2xf32> into tensor<4xf32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0] [2] [%arg2] : tensor<2xf32> into tensor<4xf32>
  // CHECK-NEXT: %concat = tensor.concat dim(0) %arg0, %splat : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
  %concat = tensor.concat dim(0) %arg0, %splat : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK-NEXT: %gather = tensor.gather %0[%from_elements] gather_dims([0, 1]) unique : (tensor<?x2xf32>, tensor<2xindex>) -> tensor<f32>
  %gather = tensor.gather %0[%from_elements] gather_dims([0, 1]) unique : (tensor<?x2xf32>, tensor<2xindex>) -> tensor<f32>
  // CHECK-NEXT: %scatter = tensor.scatter %gather into %0[%from_elements] scatter_dims([0, 1]) unique : (tensor<f32>, tensor<?x2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %scatter = tensor.scatter %gather into %0[%from_elements] scatter_dims([0, 1]) unique : (tensor<f32>, tensor<?x2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  // CHECK-NEXT: %generated = tensor.generate %arg2 {
  %generated = tensor.generate %arg2 {
  // CHECK-NEXT: ^bb0(%arg3: index):
  ^bb0(%arg3: index):
  // CHECK-NEXT: tensor.yield %arg1 : f32
    tensor.yield %arg1 : f32
  // CHECK-NEXT: } : tensor<?xf32>
  } : tensor<?xf32>
  // CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[1] high[%arg2] {
  %padded = tensor.pad %arg0 nofold low[1] high[%arg2] {
  // CHECK-NEXT: ^bb0(%arg3: index):
  ^bb0(%arg3: index):
  // CHECK-NEXT: tensor.yield %arg1 : f32
    tensor.yield %arg1 : f32
  // CHECK-NEXT: } : tensor<4xf32> to tensor<?xf32>
  } : tensor<4xf32> to tensor<?xf32>
  return
}
