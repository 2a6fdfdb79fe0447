// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @known_branches(
// CHECK-NEXT: return %arg1, %arg0, %arg1 :
func.func @known_branches(%x: i32, %y: i32) -> (i32, i32, i32) {
  %no = arith.constant false
  %two = arith.constant 2 : index
  %0 = scf.if %no -> i32 {
    vector.print %x : i32
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  %1 = scf.index_switch %two -> i32 case 2 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %2 = scf.execute_region -> i32 { scf.yield %y : i32 }
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @blocks_join_the_function(
// CHECK-NEXT: cf.cond_br %arg0
// CHECK: scf.execute_region no_inline {
func.func @blocks_join_the_function(%c: i1, %x: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^twice, ^once
  ^twice:
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  ^once:
    scf.yield %x : i32
  }
  scf.execute_region no_inline {
    vector.print %0 : i32
    scf.yield
  }
  return %0 : i32
}

// CHECK-LABEL: @opposite_ifs(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: vector.print %true
// CHECK-NEXT: } else {
// CHECK-NEXT: vector.print %arg1
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @opposite_ifs(%c: i1, %x: i32) {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  scf.if %not { vector.print %x : i32 } else {}
  scf.if %c { vector.print %c : i1 }
  return
}

// CHECK-LABEL: @nested_ifs(
// CHECK-DAG: %[[C:.*]] = arith.cmpi slt
// CHECK-DAG: %[[OUTER:.*]] = arith.cmpi ugt
// CHECK-DAG: %[[BOTH:.*]] = arith.andi %[[OUTER]], %[[C]]
// CHECK-DAG: %[[X:.*]] = arith.select %[[OUTER]], %arg0, %arg1
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NEXT: vector.print
// CHECK-NEXT: }
// CHECK-NEXT: return %[[X]]
func.func @nested_ifs(%x: i32, %y: i32) -> i32 {
  %less = arith.cmpi slt, %x, %y : i32
  %c = arith.cmpi ugt, %x, %y : i32
  %0 = scf.if %c -> i32 {
    scf.if %less { vector.print %x : i32 }
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @results_of_if(
// CHECK: %[[NOT:.*]] = arith.xori %arg0, %true
// CHECK-NEXT: return %arg0, %[[NOT]]
func.func @results_of_if(%c: i1) -> (i1, i1) {
  %yes = arith.constant true
  %no = arith.constant false
  %0:2 = scf.if %c -> (i1, i1) { scf.yield %yes, %no : i1, i1 } else { scf.yield %no, %yes : i1, i1 }
  return %0#0, %0#1 : i1, i1
}

// The distance from -100 to 100 does not fit an i8, and is negative without a sign.
// CHECK-LABEL: @trip_counts(
// CHECK: vector.print %c-100_i8
// CHECK-NEXT: scf.for %{{.*}} = %c-100_i8 to %c100_i8 step %c100_i8
// CHECK-NEXT: vector.print
// CHECK-NEXT: }
// CHECK-NEXT: return %c100_i8
func.func @trip_counts(%x: i8) -> i8 {
  %low = arith.constant -100 : i8
  %zero = arith.constant 0 : i8
  %high = arith.constant 100 : i8
  scf.for unsigned %i = %low to %high step %high : i8 { vector.print %x : i8 }
  scf.for %i = %low to %high step %zero : i8 { vector.print %x : i8 }
  scf.for %i = %low to %zero step %high : i8 { vector.print %i : i8 }
  %0 = scf.for %i = %low to %high step %high iter_args(%a = %x) -> i8 : i8 { scf.yield %high : i8 }
  scf.for %i = %low to %high step %high : i8 { vector.print %i : i8 }
  return %0 : i8
}

// CHECK-LABEL: @bound_at_an_offset(
// CHECK: vector.print %arg0
// CHECK: scf.for
func.func @bound_at_an_offset(%x: i8) {
  %one = arith.constant 1 : i8
  %exact = arith.addi %x, %one overflow<nsw> : i8
  scf.for %i = %x to %exact step %one : i8 { vector.print %i : i8 }
  %wrapping = arith.addi %x, %one : i8
  scf.for %i = %x to %wrapping step %one : i8 { vector.print %i : i8 }
  return
}

// CHECK-LABEL: @carried_values(
// CHECK: %[[R:.*]] = scf.for {{.*}} iter_args(%[[A:.*]] = %arg1) -> (i32) : i8 {
// CHECK-NEXT: %[[NEXT:.*]] = arith.muli %[[A]], %arg2
// CHECK-NEXT: scf.yield %[[NEXT]] : i32
// CHECK-NEXT: } {tag}
// CHECK-NEXT: return %[[R]], %[[R]], %arg2
func.func @carried_values(%n: i8, %x: i32, %y: i32) -> (i32, i32, i32) {
  %one = arith.constant 1 : i8
  %0:4 = scf.for %i = %one to %n step %one iter_args(%a = %x, %twin = %x, %p = %y, %q = %y) -> (i32, i32, i32, i32) : i8 {
    %next = arith.muli %twin, %p : i32
    scf.yield %next, %next, %q, %p : i32, i32, i32, i32
  } {tag}
  return %0#0, %0#1, %0#3 : i32, i32, i32
}

// CHECK-LABEL: @while_knows_its_condition(
// CHECK: scf.condition(%{{.*}}) %arg1, %arg2 : i8, i32
// CHECK: vector.print %true
// CHECK-NEXT: vector.print %false
func.func @while_knows_its_condition(%x: i32) -> (i32, i8) {
  %one = arith.constant 1 : i8
  %end = arith.constant 3 : i8
  %0:3 = scf.while (%i = %one, %a = %x) : (i8, i32) -> (i32, i8, i1) {
    %more = arith.cmpi slt, %i, %end : i8
    scf.condition(%more) %a, %i, %more : i32, i8, i1
  } do {
  ^body(%a: i32, %i: i8, %more: i1):
    %done = arith.cmpi sge, %i, %end : i8
    vector.print %more : i1
    vector.print %done : i1
    %next = arith.addi %i, %one : i8
    %square = arith.muli %a, %a : i32
    scf.yield %next, %square : i8, i32
  }
  return %0#0, %0#1 : i32, i8
}

// The body gets a result that is passed twice, and one that the loop's first region defines.
// CHECK-LABEL: @if_sinks_into_while(
// CHECK-NOT: scf.if
// CHECK: ^bb0(%[[I:.*]]: i32, %[[SUM:.*]]: i32):
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.muli %[[I]], %arg0
// CHECK-NEXT: vector.print %[[PRODUCT]]
// CHECK-NEXT: vector.print %[[PRODUCT]]
// CHECK-NEXT: vector.print %[[SUM]]
// CHECK: return %arg1
func.func @if_sinks_into_while(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %end = arith.constant 3 : i32
  %0:4 = scf.while (%i = %one) : (i32) -> (i32, i32, i32, i32) {
    %sum = arith.addi %i, %y : i32
    %more = arith.cmpi slt, %i, %end : i32
    %v:2 = scf.if %more -> (i32, i32) {
      %product = arith.muli %i, %x : i32
      scf.yield %product, %sum : i32, i32
    } else {
      scf.yield %y, %y : i32, i32
    }
    scf.condition(%more) %i, %v#0, %v#0, %v#1 : i32, i32, i32, i32
  } do {
  ^body(%i: i32, %a: i32, %b: i32, %c: i32):
    vector.print %a : i32
    vector.print %b : i32
    vector.print %c : i32
    %next = arith.addi %i, %one : i32
    scf.yield %next : i32
  }
  return %0#2 : i32
}

// CHECK-LABEL: @parallel_dimensions(
// CHECK: scf.parallel (%[[I:.*]], %[[K:.*]]) = (%c0, %c1) to (%c3, %c3) step (%c1, %c1) {
// CHECK-NEXT: scf.parallel (%{{.*}}) = (%[[K]]) to (%c3)
// CHECK: %[[SUM:.*]] = arith.addi %arg0, %c1
// CHECK-NEXT: return %[[SUM]]
func.func @parallel_dimensions(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%c3) step (%c1) {
      scf.parallel (%l) = (%k) to (%c3) step (%c1) { vector.print %i : index }
    }
  }
  scf.parallel (%i) = (%x) to (%x) step (%c1) { vector.print %i : index }
  %0 = scf.parallel (%i) = (%c1) to (%c3) step (%c3) init (%x) -> index {
    scf.reduce(%i : index) {
    ^add(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %0 : index
}
