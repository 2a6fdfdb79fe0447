// Terms that are zero must not make a whole sum count as open.
// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @dot([1.5,

//--- before
func.func @dot(%a: tensor<999xf32>, %b: tensor<999xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<999xf32>, tensor<999xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
//--- after
func.func @dot(%a: tensor<999xf32>, %b: tensor<999xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %a : tensor<999xf32>, tensor<999xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
