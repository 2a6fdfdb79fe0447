// A nest that is hot enough for machine code, over elements that have no bits.
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// CHECK: done

func.func @main() {
  %row = arith.constant dense<0> : tensor<256xi0>
  %empty = tensor.empty() : tensor<256x256xi0>
  %all = linalg.broadcast ins(%row : tensor<256xi0>) outs(%empty : tensor<256x256xi0>) dimensions = [0]
  vector.print str "done\n"
  return
}
