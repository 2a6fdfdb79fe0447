// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// LLVM 22 accepts these, crashes on them, or words the error otherwise.

func.func @mapping_longer_than_rank() {
  // expected-error @below {{'scf.forall' op mapping attribute size must match op rank}}
  scf.forall (%iv) in (2) {
  } {mapping = [#device.x, #device.y]}
  return
}

// -----

func.func @in_parallel_with_argument() {
  scf.forall (%iv) in (2) {
    // expected-error @below {{'scf.forall.in_parallel' op region cannot have any arguments}}
    "scf.forall.in_parallel"() ({
    ^body(%extra: index):
    }) : () -> ()
  }
  return
}

// -----

func.func @initial_value_of_other_type(%i: index, %j: index, %n: i32, %x: f32) {
  // expected-error @below {{'scf.parallel' op expects type of 0-th initial value: 'i32' to be the same as the 0-th result type: 'f32'}}
  "scf.parallel"(%i, %j, %j, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^body(%iv: index):
    scf.reduce(%x : f32) {
    ^sum(%lhs: f32, %rhs: f32):
      scf.reduce.return %lhs : f32
    }
  }) : (index, index, index, i32) -> f32
  return
}
