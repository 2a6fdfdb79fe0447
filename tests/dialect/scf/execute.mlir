// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-scf-to-cf > %t
// RUN: FileCheck %s --check-prefix=LOWERED --implicit-check-not=scf. < %t
// RUN: mlir-runner %t --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --inline --sccp --loop-invariant-code-motion | mlir-runner --entry-point-result=void | FileCheck %s --match-full-lines

// LOWERED: @collatz_steps
func.func @collatz_steps(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %0:2 = scf.while (%n = %start, %steps = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %n, %c1 : i32
    scf.condition(%more) %n, %steps : i32, i32
  } do {
  ^body(%n: i32, %steps: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %triple = arith.muli %n, %c3 : i32
      %up = arith.addi %triple, %c1 : i32
      scf.yield %up : i32
    } else {
      %half = arith.shrui %n, %c1 : i32
      scf.yield %half : i32
    }
    %counted = arith.addi %steps, %c1 : i32
    scf.yield %next, %counted : i32, i32
  }
  return %0#1 : i32
}

// A function of several blocks is not inlined into a loop, whose body has one.
func.func @pick(%n: index) -> i32 {
  cf.br ^switch
^switch:
  %0 = scf.index_switch %n -> i32
  case 1 {
    %ten = arith.constant 10 : i32
    scf.yield %ten : i32
  }
  default {
    %twenty = arith.constant 20 : i32
    scf.yield %twenty : i32
  }
  return %0 : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index

  // CHECK: 8
  %six = arith.constant 6 : i32
  %steps = call @collatz_steps(%six) : (i32) -> i32
  vector.print %steps : i32

  // CHECK-NEXT: 5
  %fib:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %c0, %b = %c1) -> (index, index) {
    %sum = arith.addi %a, %b : index
    scf.yield %b, %sum : index, index
  }
  vector.print %fib#0 : index

  // CHECK-NEXT: 100
  // CHECK-NEXT: -106
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %by = arith.constant 50 : i8
  scf.for unsigned %i = %from to %to step %by : i8 { vector.print %i : i8 }

  // The second value is 1 in its low 32 bits.
  // CHECK-NEXT: 10
  // CHECK-NEXT: 20
  scf.forall (%i) = (1) to (4294967298) step (4294967296) {
    %picked = func.call @pick(%i) : (index) -> i32
    vector.print %picked : i32
  }

  // CHECK-NEXT: 23
  %total = scf.parallel (%i, %j) = (%c0, %c1) to (%c5, %c5) step (%c2, %c2) init (%c5) -> index {
    %v = scf.execute_region -> index {
      %first = arith.cmpi eq, %j, %c1 : index
      cf.cond_br %first, ^once, ^twice
    ^once:
      scf.yield %i : index
    ^twice:
      %double = arith.addi %i, %i : index
      scf.yield %double : index
    }
    scf.reduce(%v : index) {
    ^add(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  vector.print %total : index
  return
}
