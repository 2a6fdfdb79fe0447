func.func private @set(%t: tensor<?xi16>, %i: index) -> tensor<?xi16> {
  %v = arith.index_cast %i : index to i16
  %r = tensor.insert %v into %t[%i] : tensor<?xi16>
  return %r : tensor<?xi16>
}

// Fills the start of an empty tensor through a call, and keeps an earlier version.
func.func @updates(%number: i4, %place: i4) -> (tensor<?xi16>, tensor<?xi16>, i16) {
  %n = arith.index_castui %number : i4 to index
  %at = arith.index_castui %place : i4 to index
  %size = arith.constant 12 : index
  %empty = tensor.empty(%size) : tensor<?xi16>
  %last, %before = affine.for %i = 0 to %n iter_args(%t = %empty, %old = %empty) -> (tensor<?xi16>, tensor<?xi16>) {
    %u = func.call @set(%t, %i) : (tensor<?xi16>, index) -> tensor<?xi16>
    affine.yield %u, %t : tensor<?xi16>, tensor<?xi16>
  }
  %v = tensor.extract %last[%at] : tensor<?xi16>
  return %last, %before, %v : tensor<?xi16>, tensor<?xi16>, i16
}

func.func @whole_tensors(%x: i8, %y: f32) -> (tensor<3x2xi8>, tensor<3x2xf32>) {
  %a = arith.constant dense<[[1, -2], [100, -128], [0, 7]]> : tensor<3x2xi8>
  %b = tensor.splat %x : tensor<3x2xi8>
  %floats = tensor.splat %y : tensor<3x2xf32>
  %sum = arith.addi %a, %b overflow<nsw> : tensor<3x2xi8>
  %q = arith.divsi %a, %b : tensor<3x2xi8>
  %f = arith.sitofp %q : tensor<3x2xi8> to tensor<3x2xf32>
  %less = arith.cmpf ult, %f, %floats : tensor<3x2xf32>
  %r = arith.select %less, %f, %floats : tensor<3x2xi1>, tensor<3x2xf32>
  return %sum, %r : tensor<3x2xi8>, tensor<3x2xf32>
}

// Regions that their operation runs, with loops inside and values from outside.
func.func @regions(%number: i3) -> tensor<4xindex> {
  %n = arith.index_castui %number : i3 to index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<4xindex>
  %r = scf.forall (%i) in (4) shared_outs(%out = %empty) -> tensor<4xindex> {
    %sum = scf.parallel (%j) = (%c0) to (%n) step (%c1) init (%i) -> index {
      scf.reduce(%j : index) {
      ^bb0(%a: index, %b: index):
        %s = arith.addi %a, %b : index
        scf.reduce.return %s : index
      }
    }
    vector.print %sum : index
    %one = tensor.from_elements %sum : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  return %r : tensor<4xindex>
}
