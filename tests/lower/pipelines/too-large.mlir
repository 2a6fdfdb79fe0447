// RUN: mlir-opt %s --lower-to-llvm --split-input-file --verify-diagnostics

func.func @scan(%v: vector<4000000xf32>, %first: vector<f32>) -> vector<f32> {
  // expected-error @+1 {{its vector is too large to unroll}}
  %all, %last = vector.scan <add>, %v, %first {inclusive = true, reduction_dim = 0} : vector<4000000xf32>, vector<f32>
  return %last : vector<f32>
}

// -----

func.func @transpose(%v: vector<2048x2048xf32>) -> vector<2048x2048xf32> {
  // expected-error @+1 {{its vector is too large to unroll}}
  %t = vector.transpose %v, [1, 0] : vector<2048x2048xf32> to vector<2048x2048xf32>
  return %t : vector<2048x2048xf32>
}

// -----

func.func @tile(%t: tensor<2xi8>) -> tensor<?xi8> {
  %times = tosa.const_shape {values = dense<4611686018427387904> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{a size overflows 64 bits}}
  %tiled = tosa.tile %t, %times : (tensor<2xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return %tiled : tensor<?xi8>
}
