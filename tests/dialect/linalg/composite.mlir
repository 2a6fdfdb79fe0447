// RUN: mlir-opt %s | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s

func.func @print(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  affine.for %i = 0 to %size {
    %x = tensor.extract %t[%i] : tensor<?xf32>
    vector.print %x : f32 punctuation <comma>
  }
  vector.print
  return
}

// Packing with a dynamic tile pads the last one, and unpacking drops the padding.
// CHECK: 1, 2, 4, 5, 3, -1, 6, -1,
// CHECK-NEXT: 1, 2, 3, 4, 5, 6,
func.func @pack(%tile: index) {
  %pad = arith.constant -1.0 : f32
  %plain = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty(%tile) : tensor<2x2x?xf32>
  %packed = linalg.pack %plain padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%tile]
    into %empty : tensor<2x3xf32> -> tensor<2x2x?xf32>
  %flat = tensor.collapse_shape %packed [[0, 1, 2]] : tensor<2x2x?xf32> into tensor<?xf32>
  call @print(%flat) : (tensor<?xf32>) -> ()
  %init = tensor.empty() : tensor<2x3xf32>
  %again = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%tile]
    into %init : tensor<2x2x?xf32> -> tensor<2x3xf32>
  %loose = tensor.cast %again : tensor<2x3xf32> to tensor<?x3xf32>
  %all = tensor.collapse_shape %loose [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  call @print(%all) : (tensor<?xf32>) -> ()
  return
}

// Large inputs do not overflow.
// CHECK-NEXT: 0.5, 0.268941, 0.5, 0.731059,
// CHECK-NEXT: 0.731059
func.func @softmax() {
  %x = arith.constant dense<[[1000.0, 1.0], [1000.0, 2.0]]> : tensor<2x2xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  %loose = tensor.cast %y : tensor<2x2xf32> to tensor<?x2xf32>
  %flat = tensor.collapse_shape %loose [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  call @print(%flat) : (tensor<?xf32>) -> ()
  %m = bufferization.to_buffer %x : tensor<2x2xf32> to memref<2x2xf32>
  linalg.softmax dimension(0) ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>)
  %last = affine.load %m[1, 1] : memref<2x2xf32>
  vector.print %last : f32
  return
}

// CHECK-NEXT: 0.649632, 0.906565, 0.409926, 0.666858,
func.func @random() {
  %low = arith.constant 0.0 : f64
  %high = arith.constant 1.0 : f64
  %seed = arith.constant 7 : i32
  %empty = tensor.empty() : tensor<2x2xf32>
  %y = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %loose = tensor.cast %y : tensor<2x2xf32> to tensor<?x2xf32>
  %flat = tensor.collapse_shape %loose [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  call @print(%flat) : (tensor<?xf32>) -> ()
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  call @pack(%c2) : (index) -> ()
  call @softmax() : () -> ()
  call @random() : () -> ()
  return
}
