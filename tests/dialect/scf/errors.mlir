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
