// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%a: tensor<128x128xi32>, %b: tensor<128x128xi32>, %c: tensor<128x128xi32>) -> tensor<128x128xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<128x128xi32>, tensor<128x128xi32>) outs(%c : tensor<128x128xi32>) -> tensor<128x128xi32>
  return %r : tensor<128x128xi32>
}
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
//--- after
func.func @f(%a: tensor<128x128xi32>, %b: tensor<128x128xi32>, %c: tensor<128x128xi32>) -> tensor<128x128xi32> {
  %r = linalg.matmul ins(%b, %a : tensor<128x128xi32>, tensor<128x128xi32>) outs(%c : tensor<128x128xi32>) -> tensor<128x128xi32>
  return %r : tensor<128x128xi32>
}
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
