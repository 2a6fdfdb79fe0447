// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{from Operation scf.yield to parent: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  // expected-note @below {{region branch point}}
  %0 = scf.execute_region -> i32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  "scf.while"(%x) ({ scf.condition(%c) }, { scf.yield }) : (f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  // expected-note @below {{terminator here}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %x) : () -> () { scf.condition(%c) } do { scf.yield }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> f32 {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %i = %n to %n step %n { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%n: index, %c: i1, %x: f32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i1'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected body to have an argument for the induction variable}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({ ^body(%i: i8): scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected default region to have no arguments}}
  scf.index_switch %n default { ^entry(%a: i8): scf.yield }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{expected result #0 of each region to be 'i1'}}
  // expected-note @below {{default region returns 'f32' here}}
  %0 = scf.index_switch %n -> i1 default { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expects a lower and an upper bound for each of its 1 steps}}
  "scf.parallel"(%n) <{operandSegmentSizes = array<i32: 0, 0, 1, 0>}> ({ ^body(%i: index): scf.reduce }) : (index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{expected two block arguments with type 'f32' in the 0-th reduction region}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 { scf.reduce(%x : f32) { scf.reduce.return %x : f32 } }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 2 upper bound values, got 1}}
  scf.forall (%i, %j) in (%n) {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
  scf.forall (%i) in (%n) { scf.forall.in_parallel { %0 = arith.negf %x : f32 } }
  return
}

// -----

func.func @result_without_initial_value(%i: index, %j: index) {
  // expected-error @below {{'scf.for' op mismatch in number of loop-carried values and defined values}}
  "scf.for"(%i, %i, %j) ({
  ^body(%iv: index):
    scf.yield
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @write_to_unshared_tensor(%t: tensor<4xf32>) {
  scf.forall (%iv) in (2) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @reduction_returns_other_type(%i: index, %j: index, %x: f32, %n: i32) {
  scf.parallel (%iv) = (%i) to (%j) step (%j) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^sum(%lhs: f32, %rhs: f32):
      // expected-error @below {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %n : i32
    }
  }
  return
}

// -----

func.func @more_bounds_than_counters(%i: index, %j: index) {
  // expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%iv) = (%i, %i) to (%j) step (%j) {
  }
  return
}

// -----

func.func @parallel_without_counters() {
  // expected-error @below {{'scf.parallel' op needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @parallel_step_of_zero(%i: index, %j: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%iv) = (%i) to (%j) step (%zero) {
  }
  return
}

// -----

func.func @parallel_body_without_counter(%i: index, %j: index) {
  // expected-error @below {{'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1}}
  "scf.parallel"(%i, %j, %j) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_counter_is_i32(%i: index, %j: index) {
  // expected-error @below {{'scf.parallel' op expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%i, %j, %j) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%iv: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @initial_value_without_result(%i: index, %j: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op expects number of results: 0 to be the same as number of initial values: 1}}
  "scf.parallel"(%i, %j, %j, %x) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^body(%iv: index):
    scf.reduce
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @reduction_of_other_type(%i: index, %j: index, %x: f32, %n: i32) {
  scf.parallel (%iv) = (%i) to (%j) step (%j) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op expects type of 0-th reduction operand: 'i32' to be the same as the 0-th result type: 'f32'}}
    scf.reduce(%n : i32) {
    ^sum(%lhs: i32, %rhs: i32):
      scf.reduce.return %lhs : i32
    }
  }
  return
}

// -----

func.func @reduction_without_region(%i: index, %j: index, %x: f32) {
  scf.parallel (%iv) = (%i) to (%j) step (%j) {
    // expected-error @below {{'scf.reduce' op expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
    scf.reduce(%x : f32)
  }
  return
}

// -----

func.func @reduction_never_returns(%i: index, %j: index, %x: f32) {
  scf.parallel (%iv) = (%i) to (%j) step (%j) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op reduction bodies must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%x : f32) {
    ^sum(%lhs: f32, %rhs: f32):
      llvm.unreachable
    }
  }
  return
}

// -----

func.func @execute_region_with_argument() {
  // expected-error @below {{'scf.execute_region' op region cannot have any arguments}}
  scf.execute_region {
  ^body(%extra: index):
    scf.yield
  }
  return
}

// -----

func.func @case_value_without_region(%i: index) {
  // expected-error @below {{'scf.index_switch' op has 0 case regions but 1 case values}}
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @default_never_yields(%i: index) {
  // expected-error @below {{'scf.index_switch' op expected region to end with scf.yield, but got llvm.unreachable}}
  "scf.index_switch"(%i) <{cases = array<i64>}> ({
    llvm.unreachable
  }) : (index) -> ()
  return
}

// -----

func.func @default_yields_nothing(%i: index) {
  // expected-error @below {{'scf.index_switch' op expected each region to return 1 values, but default region returns 0}}
  scf.index_switch %i -> f32
  default {
    // expected-note @below {{see yield operation here}}
    scf.yield
  }
  return
}

// -----

func.func @while_without_function_type() {
  // expected-error @below {{custom op 'scf.while' invalid kind of type specified: expected builtin.function, but found 'f32'}}
  scf.while : f32 {
  }
  return
}

// -----

func.func @forall_result_without_output() {
  // expected-error @below {{'scf.forall' op produces 1 results, but has only 0 outputs}}
  "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
  ^body(%iv: index):
    scf.forall.in_parallel {}
  }) : () -> tensor<4xf32>
  return
}

// -----

func.func @forall_body_without_output(%t: tensor<4xf32>) {
  // expected-error @below {{'scf.forall' op region expects 1 arguments}}
  "scf.forall"(%t) <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 1>}> ({
  ^body(%iv: index):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @forall_counter_is_i32() {
  // expected-error @below {{'scf.forall' op expects 0-th block argument to be an index}}
  "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
  ^body(%iv: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @forall_body_takes_other_tensor(%t: tensor<4xf32>) {
  // expected-error @below {{'scf.forall' op type mismatch between 0-th output and corresponding block argument}}
  "scf.forall"(%t) <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 1>}> ({
  ^body(%iv: index, %out: tensor<5xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @forall_with_needless_bound(%i: index) {
  // expected-error @below {{expected 0 dynamic lower bound values}}
  "scf.forall"(%i) <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> ({
  ^body(%iv: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}
