// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries | mlir-runner --same-as %s | FileCheck %s
// RUN: mlir-opt %s --one-shot-bufferize='bufferize-function-boundaries copy-before-write function-boundary-type-conversion=identity-layout-map' \
// RUN:   --buffer-deallocation-pipeline | mlir-runner --same-as %s | FileCheck %s
// RUN: mlir-opt %s --convert-tensor-to-linalg --empty-tensor-to-alloc-tensor --lower-to-llvm | mlir-runner --same-as %s | FileCheck %s
// CHECK: functions that behave the same: 11

func.func @pad(%t: tensor<?x2xi8>, %x: i8) -> (tensor<?x5xi8>, tensor<?x3xi8>, tensor<?x2xi8>) {
  %plain = tensor.pad %t low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<?x2xi8> to tensor<?x5xi8>
  %counted = tensor.pad %t low[0, 1] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %y = arith.index_cast %i : index to i8
    tensor.yield %y : i8
  } : tensor<?x2xi8> to tensor<?x3xi8>
  // This body would be out of bounds where the source goes.
  %partial = tensor.pad %t low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %y = tensor.extract %t[%i, %j] : tensor<?x2xi8>
    tensor.yield %y : i8
  } : tensor<?x2xi8> to tensor<?x2xi8>
  return %plain, %counted, %partial : tensor<?x5xi8>, tensor<?x3xi8>, tensor<?x2xi8>
}

func.func @concat(%a: tensor<?x2xi8>, %b: tensor<1x2xi8>) -> tensor<?x2xi8> {
  %0 = tensor.concat dim(0) %a, %b, %a : (tensor<?x2xi8>, tensor<1x2xi8>, tensor<?x2xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

func.func @make(%x: i8, %y: i8) -> (tensor<2x2xi8>, tensor<3xi8>, tensor<0xi8>) {
  %listed = tensor.from_elements %x, %y, %y, %y : tensor<2x2xi8>
  %splat = tensor.splat %x : tensor<3xi8>
  %none = tensor.empty() : tensor<0xi8>
  return %listed, %splat, %none : tensor<2x2xi8>, tensor<3xi8>, tensor<0xi8>
}

func.func @gather_and_scatter(%t: tensor<3x2xi8>) -> (tensor<2x2xi8>, tensor<2x1x2xi8>, tensor<3x2xi8>) {
  %rows = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %short = tensor.gather %t[%rows] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xi32>) -> tensor<2x2xi8>
  %long = tensor.gather %t[%rows] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xi32>) -> tensor<2x1x2xi8>
  %new = tensor.scatter %short into %t[%others] scatter_dims([0]) unique : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<3x2xi8>
  return %short, %long, %new : tensor<2x2xi8>, tensor<2x1x2xi8>, tensor<3x2xi8>
}

func.func @reshape_a_slice(%t: tensor<3x3xi8>) -> (tensor<4xi8>, tensor<1x4xi8>) {
  %part = tensor.extract_slice %t[1, 1] [2, 2] [1, 1] : tensor<3x3xi8> to tensor<2x2xi8>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %shape = arith.constant dense<[1, 4]> : tensor<2xi32>
  %wide = tensor.reshape %part(%shape) : (tensor<2x2xi8>, tensor<2xi32>) -> tensor<1x4xi8>
  return %flat, %wide : tensor<4xi8>, tensor<1x4xi8>
}

func.func @bits(%t: tensor<?xui32>) -> (tensor<?xf32>, tensor<?xi32>) {
  %floats = tensor.bitcast %t : tensor<?xui32> to tensor<?xf32>
  %signless = builtin.unrealized_conversion_cast %t : tensor<?xui32> to tensor<?xi32>
  return %floats, %signless : tensor<?xf32>, tensor<?xi32>
}

func.func private @bump(%t: tensor<*xi8>) -> tensor<*xi8> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i8
  %ranked = tensor.cast %t : tensor<*xi8> to tensor<?xi8>
  %new = tensor.insert %one into %ranked[%c0] : tensor<?xi8>
  %unranked = tensor.cast %new : tensor<?xi8> to tensor<*xi8>
  return %unranked : tensor<*xi8>
}

func.func private @bump_a_copy(%t: tensor<*xi8>) -> (tensor<*xi8>, tensor<*xi8>) {
  %new = call @bump(%t) : (tensor<*xi8>) -> tensor<*xi8>
  return %new, %t : tensor<*xi8>, tensor<*xi8>
}

func.func @unranked(%t: tensor<3xi8>) -> (tensor<3xi8>, tensor<3xi8>, index) {
  %u = tensor.cast %t : tensor<3xi8> to tensor<*xi8>
  %r:2 = call @bump_a_copy(%u) : (tensor<*xi8>) -> (tensor<*xi8>, tensor<*xi8>)
  %new = tensor.cast %r#0 : tensor<*xi8> to tensor<3xi8>
  %old = tensor.cast %r#1 : tensor<*xi8> to tensor<3xi8>
  %rank = tensor.rank %r#0 : tensor<*xi8>
  return %new, %old, %rank : tensor<3xi8>, tensor<3xi8>, index
}

func.func private @number_down(%t: tensor<4xindex>, %i: index) -> tensor<4xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %new = tensor.insert %i into %t[%i] : tensor<4xindex>
  %done = arith.cmpi eq, %i, %c0 : index
  cf.cond_br %done, ^exit, ^again
^again:
  %next = arith.subi %i, %c1 : index
  %rest = call @number_down(%new, %next) : (tensor<4xindex>, index) -> tensor<4xindex>
  return %rest : tensor<4xindex>
^exit:
  return %new : tensor<4xindex>
}

func.func @recursion(%t: tensor<4xindex>) -> (tensor<4xindex>, tensor<4xindex>) {
  %c2 = arith.constant 2 : index
  %new = call @number_down(%t, %c2) : (tensor<4xindex>, index) -> tensor<4xindex>
  return %new, %t : tensor<4xindex>, tensor<4xindex>
}

func.func @function_value(%t: tensor<4xindex>) -> (tensor<4xindex>, tensor<4xindex>) {
  %c1 = arith.constant 1 : index
  %f = func.constant @number_down : (tensor<4xindex>, index) -> tensor<4xindex>
  %new = func.call_indirect %f(%t, %c1) : (tensor<4xindex>, index) -> tensor<4xindex>
  return %new, %t : tensor<4xindex>, tensor<4xindex>
}

func.func @growing(%t: tensor<?xi8>) -> tensor<?xi8> {
  %r = affine.for %i = 0 to 3 iter_args(%a = %t) -> tensor<?xi8> {
    %b = tensor.concat dim(0) %a, %t : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    affine.yield %b : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

func.func @switch(%t: tensor<2xi8>, %i: index) -> tensor<2xi8> {
  %r = scf.index_switch %i -> tensor<2xi8>
  case 0 {
    %poison = ub.poison : tensor<2xi8>
    scf.yield %poison : tensor<2xi8>
  }
  case 1 {
    %constant = arith.constant dense<[4, 5]> : tensor<2xi8>
    scf.yield %constant : tensor<2xi8>
  }
  default {
    scf.yield %t : tensor<2xi8>
  }
  return %r : tensor<2xi8>
}
