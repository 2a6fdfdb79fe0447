// Each body prints once for each element that it adds.
// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s
// CHECK-COUNT-2: tensor.pad

func.func @f(%t: tensor<1xi32>, %v: i32) -> tensor<3xi32> {
  %p = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    vector.print %i : index
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  %q = tensor.pad %p low[0] high[1] {
  ^bb0(%i: index):
    vector.print %v : i32
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %q : tensor<3xi32>
}
