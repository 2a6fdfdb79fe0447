// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: {{.*}} with {{.*}} at [0, 

//--- before
// Only one set of sizes is well defined.
func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<7x5xi32>) -> tensor<7x5xi32> {
  %fixed = tensor.cast %a : tensor<?x?xi32> to tensor<7x11xi32>
  %r = linalg.matmul ins(%fixed, %b : tensor<7x11xi32>, tensor<?x?xi32>) outs(%c : tensor<7x5xi32>) -> tensor<7x5xi32>
  return %r : tensor<7x5xi32>
}
//--- after
func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<7x5xi32>) -> tensor<7x5xi32> {
  %fixed = tensor.cast %a : tensor<?x?xi32> to tensor<7x11xi32>
  %r = linalg.matmul ins(%fixed, %b : tensor<7x11xi32>, tensor<?x?xi32>) outs(%c : tensor<7x5xi32>) -> tensor<7x5xi32>
  return %c : tensor<7x5xi32>
}
