// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

// CHECK-LABEL: @loops(
func.func @loops(%n: index, %w: i8, %c: i1) {
  // CHECK-NEXT: scf.for %arg3 = %arg0 to %arg0 step %arg0 {
  // CHECK-NEXT: } {tag}
  scf.for %i = %n to %n step %n {} {tag}
  // CHECK-NEXT: scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg2) -> (i1) : i8 {
  // CHECK-NEXT: scf.yield %arg4 : i1
  %0 = scf.for unsigned %i = %w to %w step %w iter_args(%x = %c) -> i1 : i8 {
    scf.yield %x : i1
  }
  // CHECK: scf.while (%arg3 = %arg2) : (i1) -> i8 {
  // CHECK-NEXT: scf.condition(%arg3) %arg1 : i8
  // CHECK-NEXT: } do {
  // CHECK-NEXT: ^bb0(%arg3: i8):
  // CHECK-NEXT: scf.yield %arg2 : i1
  // CHECK-NEXT: } attributes {tag}
  %1 = scf.while (%x = %c) : (i1) -> i8 {
    scf.condition(%x) %w : i8
  } do {
  ^body(%y: i8):
    scf.yield %c : i1
  } attributes {tag}
  return
}

// CHECK-LABEL: @choices(
func.func @choices(%n: index, %c: i1) {
  // CHECK-NEXT: scf.if %arg1 {
  // CHECK-NEXT: } else {
  // CHECK-NEXT: }
  scf.if %c {} else {}
  // CHECK-NEXT: scf.index_switch %arg0 -> i1
  // CHECK-NEXT: case -2 {
  // CHECK: default {
  %0 = scf.index_switch %n -> i1 case -2 { scf.yield %c : i1 } default { scf.yield %c : i1 }
  // CHECK: scf.execute_region -> i1 no_inline {
  %1 = scf.execute_region -> i1 no_inline { scf.yield %c : i1 }
  return
}

// CHECK-LABEL: @parallel(
func.func @parallel(%n: index, %t: tensor<4xi8>, %part: tensor<1xi8>) {
  // CHECK-NEXT: scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
  // CHECK-NEXT: scf.reduce
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  // CHECK: step (%arg0) init (%arg0) -> index {
  // CHECK-NEXT: scf.reduce(%arg3 : index) {
  // CHECK: scf.reduce.return %arg5 : index
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^last(%x: index, %y: index):
      scf.reduce.return %y : index
    }
  }
  // CHECK: scf.forall (%arg3, %arg4) = (0, %arg0) to (4, 9) step (2, 1) {
  // CHECK-NEXT: }
  scf.forall (%i, %j) = (0, %n) to (4, 9) step (2, 1) {}
  // CHECK-NEXT: scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg1) -> (tensor<4xi8>) {
  // CHECK-NEXT: scf.forall.in_parallel {
  %1 = scf.forall (%i) = (0) to (4) step (1) shared_outs(%o = %t) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return
}
