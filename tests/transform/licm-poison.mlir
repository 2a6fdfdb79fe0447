// RUN: mlir-opt %s --loop-invariant-code-motion | FileCheck %s

// A branch on poison is undefined behaviour, so a branch leaves a loop only if that adds none.

// CHECK-LABEL: @loop_may_not_run(
// CHECK: scf.for
// CHECK-NEXT: scf.if
// CHECK: scf.for %{{.*}} to %arg2
// CHECK: affine.if
// CHECK: affine.for
// CHECK: tosa.intdiv
// CHECK-NEXT: math.ipowi
func.func @loop_may_not_run(%n: index, %c: i1, %m: index, %x: i32, %t: tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %chosen = scf.if %c -> index { scf.yield %c0 : index } else { scf.yield %c1 : index }
    %last = scf.for %j = %c0 to %m step %c1 iter_args(%v = %c0) -> index { scf.yield %j : index }
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%m] {}
    affine.for %j = 0 to %m {}
    %quotient = tosa.intdiv %t, %t : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %power = math.ipowi %x, %x : i32
  }
  return
}

// CHECK-LABEL: @loop_runs(
// CHECK: scf.if
// CHECK: scf.for
func.func @loop_runs(%c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %chosen = scf.if %c -> index { scf.yield %c0 : index } else { scf.yield %c1 : index }
  }
  return
}

// The loop itself tests %n, and no square divides.
// CHECK-LABEL: @nothing_added(
// CHECK: scf.if
// CHECK: math.ipowi
// CHECK-NEXT: scf.for
func.func @nothing_added(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  scf.for %i = %c0 to %n step %c1 {
    %c = arith.cmpi eq, %n, %c1 : index
    %chosen = scf.if %c -> index { scf.yield %c0 : index } else { scf.yield %c1 : index }
    %square = math.ipowi %x, %two : i32
  }
  return
}
