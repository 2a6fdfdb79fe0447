// RUN: mlir-opt %s --split-input-file --verify-diagnostics --tosa-to-linalg-pipeline --tosa-to-tensor

func.func @f(%a: tensor<*xf32>) {
  // expected-error @+1 {{failed to legalize operation 'tosa.abs': operand #0 has no rank}}
  %0 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{failed to legalize operation 'tosa.exp': it is not defined from 'i32' to 'i32'}}
  %0 = tosa.exp %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<1x1x2xf32>, %b: tensor<1x3x1xf32>) {
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{failed to legalize operation 'tosa.matmul': its operands disagree on the length of a row: 2 and 3}}
  %0 = tosa.matmul %a, %b, %c2, %c3 : (tensor<1x1x2xf32>, tensor<1x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1x2xf32>, %b: tensor<1x2x1xf32>) {
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{failed to legalize operation 'tosa.matmul': it gives 'tensor<1x1x1xf32>' where its type says 'tensor<1x1x2xf32>'}}
  %0 = tosa.matmul %a, %b, %c2, %c3 : (tensor<1x1x2xf32>, tensor<1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1x2xi8>, %b: tensor<1x2x1xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) {
  // expected-error @+1 {{failed to legalize operation 'tosa.matmul': it cannot sum 'i8' as 'f32'}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{failed to legalize operation 'tosa.slice': the slice at [1] of size [2] is not within the shape [2]}}
  %0 = tosa.slice %a, %s1, %s2 : (tensor<2xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %s1 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{failed to legalize operation 'tosa.pad': its padding [-1, 0] is negative}}
  %0 = tosa.pad %a, %s1, %b : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %s1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{failed to legalize operation 'tosa.tile': nothing says how often to repeat dimension 0}}
  %0 = tosa.tile %a, %s1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<256xi8>) {
  // expected-error @+1 {{failed to legalize operation 'tosa.table': it is not defined from 'i32' to 'i8'}}
  %0 = tosa.table %a, %b : (tensor<2xi32>, tensor<256xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @reverse_changes_element(%t: tensor<4x!tosa.mxint8>) {
  // expected-error @below {{failed to legalize operation 'tosa.reverse': it gives 'tensor<4x!tosa.mxint8>' where its type says 'tensor<4xf32>'}}
  tosa.reverse %t {axis = 0 : i32} : (tensor<4x!tosa.mxint8>) -> tensor<4xf32>
  return
}
