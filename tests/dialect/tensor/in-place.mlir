// The interpreter updates a tensor in place only where nothing else can see it.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines

// Sets each element to one more than the last was in %t, which the loop both reads and starts from.
func.func @shift(%from: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %t = tensor.insert %one into %from[%c0] : tensor<3xi32>
  %r = scf.for %i = %c1 to %c3 step %c1 iter_args(%a = %t) -> tensor<3xi32> {
    %before = arith.subi %i, %c1 : index
    %e = tensor.extract %t[%before] : tensor<3xi32>
    %more = arith.addi %e, %one : i32
    %b = tensor.insert %more into %a[%i] : tensor<3xi32>
    scf.yield %b : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %zeros = arith.constant dense<0> : tensor<3xi32>

  // CHECK: 1
  // CHECK-NEXT: 0
  %shifted = call @shift(%zeros) : (tensor<3xi32>) -> tensor<3xi32>
  %0 = tensor.extract %shifted[%c2] : tensor<3xi32>
  vector.print %0 : i32
  %1 = tensor.extract %zeros[%c0] : tensor<3xi32>
  vector.print %1 : i32

  // A tensor from outside a loop is as it was in each round.
  // CHECK-NEXT: 7
  // CHECK-NEXT: 0
  %base = tensor.insert %seven into %zeros[%c2] : tensor<3xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %b = tensor.insert %seven into %base[%i] : tensor<3xi32>
    %e = tensor.extract %b[%c0] : tensor<3xi32>
    vector.print %e : i32
  }

  // Two loop values that hold one tensor part ways.
  // CHECK-NEXT: 0
  %pair:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %zeros, %b = %zeros) -> (tensor<3xi32>, tensor<3xi32>) {
    %c = tensor.insert %seven into %a[%i] : tensor<3xi32>
    scf.yield %c, %c : tensor<3xi32>, tensor<3xi32>
  }
  %changed = tensor.insert %seven into %pair#0[%c2] : tensor<3xi32>
  %2 = tensor.extract %pair#1[%c2] : tensor<3xi32>
  vector.print %2 : i32

  // With a copy for each insertion, this would pass the limit on steps.
  // CHECK-NEXT: 7
  %n = arith.constant 300000 : index
  %large = tensor.splat %1[%n] : tensor<?xi32>
  %filled = scf.for %i = %c0 to %n step %c1 iter_args(%a = %large) -> tensor<?xi32> {
    %e = tensor.extract %a[%i] : tensor<?xi32>
    %unset = arith.cmpi ne, %e, %seven : i32
    %b = scf.if %unset -> tensor<?xi32> {
      %c = tensor.insert %seven into %a[%i] : tensor<?xi32>
      scf.yield %c : tensor<?xi32>
    } else {
      scf.yield %a : tensor<?xi32>
    }
    scf.yield %b : tensor<?xi32>
  }
  %3 = tensor.extract %filled[%c2] : tensor<?xi32>
  vector.print %3 : i32
  return
}
