// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: i32) -> tensor<?x?xi32> {
  %t = tensor.splat %x : tensor<2x3xi32>
  %r = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
//--- after
func.func @f(%x: i32) -> tensor<?x?xi32> {
  %t = tensor.splat %x : tensor<3x2xi32>
  %r = tensor.cast %t : tensor<3x2xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
