// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: f32) {
  // expected-error@+1 {{custom op 'tensor.from_elements' 'result' must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = tensor.from_elements %a : tensor<?xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{custom op 'tensor.from_elements' number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %a : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.from_elements' op failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%a) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.from_elements' op failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%a) : (f32) -> tensor<1xi32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%n) : tensor<2xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{custom op 'tensor.empty' invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.empty() : tensor<*xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.splat' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %a : tensor<?xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{custom op 'tensor.splat' invalid kind of type specified: expected builtin.tensor, but found 'vector<2xf32>'}}
  %0 = tensor.splat %a : vector<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.splat' op failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%a) : (f32) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.generate' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate { ^bb0(%i: index): tensor.yield %a : f32 } : tensor<?xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{all body arguments must be index}}
  %0 = tensor.generate { ^bb0(%i: i32): tensor.yield %a : f32 } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{must have one body argument per input dimension}}
  %0 = tensor.generate { tensor.yield %a : f32 } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate { ^bb0(%i: index): tensor.yield %i : index } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.yield' op requires a single operand}}
  %0 = tensor.generate { ^bb0(%i: index): } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.yield' op requires a single operand}}
  %0 = tensor.generate { } : tensor<f32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.generate' op region #0 ('body') failed to verify constraint: region with 1 blocks}}
  %0 = "tensor.generate"() ({ }) : () -> tensor<f32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'tensor.yield' op expects parent op to be one of 'tensor.generate, tensor.pad'}}
  scf.execute_region { tensor.yield %a : f32 }
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error@+1 {{'tensor.extract' op incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error@+1 {{custom op 'tensor.extract' invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.extract %t[] : tensor<*xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>) {
  // expected-error@+1 {{'tensor.extract' op failed to verify that result type matches element type of tensor}}
  %0 = "tensor.extract"(%t) : (tensor<f32>) -> i32
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %a: f32) {
  // expected-error@+1 {{'tensor.insert' op incorrect number of indices}}
  %0 = tensor.insert %a into %t[] : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %a: f32) {
  // expected-error@+1 {{'tensor.insert' op failed to verify that result type matches type of dest}}
  %0 = "tensor.insert"(%a, %t) : (f32, tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %a: i32) {
  // expected-error@+1 {{'tensor.insert' op failed to verify that scalar type matches element type of dest}}
  %0 = "tensor.insert"(%a, %t) : (i32, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %n: index) {
  // expected-error@+1 {{'tensor.dim' op operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %t, %n : tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %n: index) {
  // expected-error@+1 {{'tensor.dim' op result #0 must be index, but got 'i32'}}
  %0 = "tensor.dim"(%t, %n) : (tensor<2xf32>, index) -> i32
  return
}

// -----

func.func @f(%t: memref<f32>) {
  // expected-error@+1 {{custom op 'tensor.rank' invalid kind of type specified}}
  %0 = tensor.rank %t : memref<f32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error@+1 {{'tensor.cast' op operand type 'tensor<2xf32>' and result type 'tensor<2xi32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<2xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error@+1 {{'tensor.bitcast' op operand type 'tensor<2xf32>' and result type 'tensor<2xi16>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<1xf32>) {
  // expected-error@+1 {{'tensor.reshape' op operand #1 must be 1D tensor of signless integer or index values, but got 'tensor<1xf32>'}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.reshape' op element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.reshape' op source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<?xi8>) {
  // expected-error@+1 {{'tensor.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<?xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<2xi8>) {
  // expected-error@+1 {{'tensor.reshape' op length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error@+1 {{'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error@+1 {{'tensor.expand_shape' op expected collapsed type to be 'tensor<6xi32>', but got 'tensor<6xf32>'}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xi32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error@+1 {{'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 4}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<6xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %n: index) {
  // expected-error@+1 {{'tensor.expand_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 3] : tensor<6xf32> into tensor<?x3xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error@+1 {{'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<?xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[]] : tensor<6xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<1x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected type to be 'tensor<2xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %t[3] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected sizes to be non-negative, but got -2}}
  %0 = tensor.extract_slice %t[0] [-2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %t[4] [0] [1] : tensor<4xf32> to tensor<0xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32, "e">) {
  // expected-error@+1 {{expected type to be 'tensor<2xf32, "e">' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32, "e"> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = tensor.insert_slice %t into %t[1] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected 1 offset values, got 0}}
  %0 = tensor.insert_slice %t into %t[] [] [] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected InParallelOpInterface parent, got:func.func}}
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %a: f32) {
  // expected-error@+1 {{failed to infer expectedType from sourceType 'tensor<4xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[] high[1] { ^bb0(%i: index): tensor.yield %a : f32 } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %a: f32) {
  // expected-error@+1 {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %a : f32 } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %a: f32) {
  // expected-error@+1 {{expected the block to have 1 arguments}}
  %0 = tensor.pad %t low[0] high[1] { tensor.yield %a : f32 } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %a: f32) {
  // expected-error@+1 {{'tensor.pad' op expected block argument 1 to be an index}}
  %0 = tensor.pad %t low[0] high[1] { ^bb0(%i: i8): tensor.yield %a : f32 } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.pad' op expected yield type to match shape element type}}
  %0 = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %i : index } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op inputs and result element type must match}}
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op result type 'tensor<4xf32>'does not match inferred shape 'tensor<8xf32>' static sizes}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<1x2xf32>, %u: tensor<1x3xf32>) {
  // expected-error@+1 {{'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %t, %u : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims must be non-empty}}
  %0 = tensor.gather %t[%i] gather_dims([]) : (tensor<4xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims overflow source rank}}
  %0 = tensor.gather %t[%i] gather_dims([0, 1]) : (tensor<4xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<i8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<4xf32>, tensor<i8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%i] gather_dims([-1]) : (tensor<4xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%i] gather_dims([1]) : (tensor<4xf32>, tensor<1xi8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %i: tensor<2xi8>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%i] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xi8>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.gather' op result type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<4xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<1xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.scatter' op requires 'unique' attribute to be set}}
  %0 = tensor.scatter %t into %t[%i] scatter_dims([0]) : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %i: tensor<1xi8>) {
  // expected-error@+1 {{'tensor.scatter' op source type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.scatter %t into %t[%i] scatter_dims([0]) unique : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant [1.0, "a"] : complex<f64>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{custom op 'complex.constant' invalid kind of type specified: expected builtin.complex, but found 'f32'}}
  %0 = complex.constant [1.0, 2.0] : f32
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error@+1 {{concatenation dim must be non-negative}}
  %0 = tensor.concat dim(-1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error@+1 {{expects ranked tensors, but got 'tensor<*xf32>' and 'tensor<f32>'}}
  %0 = tensor.collapse_shape %t [] : tensor<*xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<f32>) {
  // expected-error@+1 {{expects ranked tensors}}
  %0 = tensor.expand_shape %t [] output_shape [] : tensor<f32> into tensor<*xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %a: f32) {
  // expected-error@+1 {{failed to infer expectedType}}
  %0 = tensor.pad %t low[-9] high[0] { ^bb0(%i: index): tensor.yield %a : f32 } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @collapse_with_extra_group(%t: tensor<2x2xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  tensor.collapse_shape %t [[0], [1]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @groups_omit_last_dimension(%t: tensor<2x2x1xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (3), but it is  2.}}
  tensor.collapse_shape %t [[0, 1]] : tensor<2x2x1xf32> into tensor<4xf32>
  return
}

// -----

func.func @scatter_changes_the_shape(%one: tensor<1xi32>, %two: tensor<2xi32>) {
  // expected-error @below {{result type 'tensor<1xi32>' cannot be that of its dest, 'tensor<2xi32>'}}
  %0 = tensor.scatter %one into %two[%one] scatter_dims([0]) unique : (tensor<1xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
  return
}
