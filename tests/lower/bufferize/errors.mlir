// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics

func.func @elementwise(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{op was not bufferized}}
  %0 = arith.negf %t : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// expected-error @below {{'func.func' op cannot be bufferized: 'tensor<2x!llvm.void>' has no memref type}}
func.func private @element(tensor<2x!llvm.void>)

// -----

// expected-error @below {{'tensor.cast' op cannot be bufferized: operand #0 is used before its definition}}
%cast = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
%t = tensor.empty() : tensor<2xf32>

// -----

func.func @integers(%t: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error @below {{has a meaning only on tensors and memrefs of floats}}
  %0 = linalg.softmax dimension(0) ins(%t : tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @converting(%t: tensor<2xi32>, %u: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{has a meaning only if its source and its destination have one element type}}
  %0 = linalg.pack %t inner_dims_pos = [] inner_tiles = [] into %u : tensor<2xi32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @unranked_bits(%t: tensor<*xi32>) -> tensor<*xf32> {
  // expected-error @below {{op was not bufferized}}
  %0 = tensor.bitcast %t : tensor<*xi32> to tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @other_elements(%t: tensor<2xi32>, %x: f32) -> tensor<3xf32> {
  // expected-error @below {{op was not bufferized}}
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xi32> to tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @no_such_space() {
  // expected-error @below {{op was not bufferized}}
  %0 = bufferization.alloc_tensor() {memory_space = [1]} : tensor<2xf32>
  return
}
