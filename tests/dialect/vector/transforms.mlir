// RUN: mlir-opt %s --canonicalize --cse --loop-invariant-code-motion --verify-execution | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG:  %[[T:.*]] = arith.constant dense<{{\[}}[1, 3], [2, 4]]> : vector<2x2xi32>
// CHECK-DAG:  %[[SUM:.*]] = arith.constant 7 : i32
// CHECK-NEXT: return %[[T]], %[[SUM]]
func.func @constants() -> (vector<2x2xi32>, i32) {
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %t = vector.transpose %v, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %row = vector.extract %v[1] : vector<2xi32> from vector<2x2xi32>
  %sum = vector.reduction <add>, %row : vector<2xi32> into i32
  return %t, %sum : vector<2x2xi32>, i32
}

// These depend on vscale, on the width of an index, and on a lane that is poison.
// CHECK-LABEL: @not_constant
// CHECK: vector.reduction <add>
// CHECK: vector.reduction <maxsi>
// CHECK: vector.shuffle
func.func @not_constant() -> (i32, index, vector<2xindex>) {
  %ones = arith.constant dense<1> : vector<[2]xi32>
  %count = vector.reduction <add>, %ones : vector<[2]xi32> into i32
  %wide = arith.constant dense<[1, 4294967296]> : vector<2xindex>
  %most = vector.reduction <maxsi>, %wide : vector<2xindex> into index
  %holes = vector.shuffle %wide, %wide [-1, 0] : vector<2xindex>, vector<2xindex>
  return %count, %most, %holes : i32, index, vector<2xindex>
}

// A masked operation neither folds nor is replaced by the same one without a mask.
// CHECK-LABEL: @masked
// CHECK: vector.mask %arg1 { vector.reduction <add>, %arg0
// CHECK: vector.mask %arg1 { vector.reduction <add>, %cst
func.func @masked(%v: vector<2xi32>, %mask: vector<2xi1>) -> (i32, i32, i32) {
  %all = vector.reduction <add>, %v : vector<2xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  %ones = arith.constant dense<1> : vector<2xi32>
  %count = vector.mask %mask { vector.reduction <add>, %ones : vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %all, %some, %count : i32, i32, i32
}

// Only a transfer that cannot be out of bounds leaves a loop that may not run.
// CHECK-LABEL: @hoisted
// CHECK:      vector.transfer_read %arg0[%c0, %c0]
// CHECK-NEXT: scf.for
// CHECK-NEXT: vector.transfer_read %arg0[%arg1, %c0]
func.func @hoisted(%t: tensor<4x?xi32>, %n: index, %pad: i32, %start: vector<2x2xi32>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> vector<2x2xi32> {
    %safe = vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, false]} : tensor<4x?xi32>, vector<2x2xi32>
    %unsafe = vector.transfer_read %t[%n, %c0], %pad {in_bounds = [true, false]} : tensor<4x?xi32>, vector<2x2xi32>
    %part = arith.addi %sum, %safe : vector<2x2xi32>
    %next = arith.addi %part, %unsafe : vector<2x2xi32>
    scf.yield %next : vector<2x2xi32>
  }
  return %r : vector<2x2xi32>
}
