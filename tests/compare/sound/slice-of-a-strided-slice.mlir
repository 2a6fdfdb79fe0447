// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s | FileCheck %s
// CHECK: functions that behave the same: 1

// Inputs that fail here mention huge sizes. The search for better ones still ends.
func.func @f(%t: tensor<?xi32>, %first: index, %second: index, %outer: index, %inner: index, %step: index, %skip: index) -> tensor<?xi32> {
  %some = tensor.extract_slice %t[%first] [%outer] [%step] : tensor<?xi32> to tensor<?xi32>
  %fewer = tensor.extract_slice %some[%second] [%inner] [%skip] : tensor<?xi32> to tensor<?xi32>
  return %fewer : tensor<?xi32>
}
