// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%x: index) -> i1 {
  %t = arith.constant true
  %f = arith.constant false
  %r = affine.if affine_set<()[s0] : (s0 - 128 >= 0)>()[%x] -> i1 {
    affine.yield %t : i1
  } else {
    affine.yield %f : i1
  }
  return %r : i1
}
//--- after
func.func @f(%x: index) -> i1 {
  %t = arith.constant true
  %f = arith.constant false
  %r = affine.if affine_set<()[s0] : (s0 - 129 >= 0)>()[%x] -> i1 {
    affine.yield %t : i1
  } else {
    affine.yield %f : i1
  }
  return %r : i1
}
