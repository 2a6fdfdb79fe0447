// A tensor prints as the buffer that it would become.
// RUN: mlir-runner %s --entry-point-result=void --shared-libs=libmlir_runner_utils.so.22.1,libm.so.6 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning
// CHECK: rank = 2 offset = 0 sizes = [1, 2] strides = [2, 1] data =
// CHECK-NEXT: {{\[\[}}1, 2]]

// RUN: mlir-runner %s --entry-point-result=void --shared-libs=%t/libmlir_runner_utils.so 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: warning: '{{.*}}libmlir_runner_utils.so' is missing; using the built-in libmlir_runner_utils

// RUN: not mlir-runner %s --entry-point-result=void --shared-libs=libmine.so 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: error: cannot load 'libmine.so': --shared-libs takes only the libraries that are built in

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %t = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %u = tensor.cast %t : tensor<1x2xf32> to tensor<*xf32>
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()
  return
}
