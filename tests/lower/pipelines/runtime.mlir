// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --test-lower-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s

// A function of the runtime library takes a tensor as it will take its buffer.
// CHECK: rank = 1 offset = 0 sizes = [2] strides = [1] data =
// CHECK-NEXT: [1.5, 2]
func.func @main() {
  %t = arith.constant dense<[1.5, 2.0]> : tensor<2xf32>
  %unranked = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(tensor<*xf32>)
