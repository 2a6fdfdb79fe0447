// RUN: mlir-opt %s --tosa-infer-shapes --verify-execution | FileCheck %s
// RUN: mlir-opt %s --tosa-infer-shapes | mlir-runner --same-as %s

// CHECK-LABEL: func @chain
func.func @chain(%x: tensor<2x1xi8>, %y: tensor<1x3xi8>) -> tensor<*xi8> {
  // CHECK-NEXT: tosa.bitwise_or {{.*}} -> tensor<2x3xi8>
  %0 = tosa.bitwise_or %x, %y : (tensor<2x1xi8>, tensor<1x3xi8>) -> tensor<*xi8>
  // CHECK-NEXT: tosa.transpose {{.*}} -> tensor<3x2xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<*xi8>) -> tensor<*xi8>
  // CHECK-NEXT: tensor.cast {{.*}} : tensor<3x2xi8> to tensor<*xi8>
  return %1 : tensor<*xi8>
}

// Only what both branches agree on is known.
// CHECK-LABEL: func @branches
func.func @branches(%c: tensor<i1>, %x: tensor<2x3xi8>, %y: tensor<2x4xi8>) -> tensor<*xi8> {
  // CHECK: tosa.cond_if {{.*}} -> tensor<2x?xi8> {
  // CHECK-NEXT: ^bb0(%{{.*}}: tensor<2x3xi8>):
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2x3xi8>) -> tensor<*xi8> {
  ^bb0(%a: tensor<*xi8>):
    tosa.yield %a : tensor<*xi8>
  } else {
  ^bb0(%a: tensor<*xi8>):
    tosa.yield %y : tensor<2x4xi8>
  }
  return %0 : tensor<*xi8>
}

// The body changes one size, which is then not known on any turn.
// CHECK-LABEL: func @loop
func.func @loop(%c: tensor<i1>, %x: tensor<2x3xi8>) -> tensor<*xi8> {
  // CHECK: tosa.while_loop {{.*}} -> (tensor<i1>, tensor<?x3xi8>) {
  %start = tosa.identity %x : (tensor<2x3xi8>) -> tensor<*xi8>
  %0:2 = tosa.while_loop (%again = %c, %a = %start) : (tensor<i1>, tensor<*xi8>) -> (tensor<i1>, tensor<*xi8>) {
    tosa.yield %again : tensor<i1>
  } do {
  ^bb0(%again: tensor<i1>, %a: tensor<*xi8>):
    %stop = tosa.logical_not %again : (tensor<i1>) -> tensor<i1>
    // CHECK: tosa.concat {{.*}} : (tensor<?x3xi8>, tensor<?x3xi8>) -> tensor<?x3xi8>
    %1 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi8>
    tosa.yield %stop, %1 : tensor<i1>, tensor<*xi8>
  }
  return %0#1 : tensor<*xi8>
}
