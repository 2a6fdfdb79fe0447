// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @entry_is_unreachable() {
  // expected-error @below {{'spirv.Unreachable' op cannot be used in reachable block}}
  spirv.Unreachable
^exit:
  return
}

// -----

func.func @three_weights(%c: i1) {
  // expected-error @below {{'spirv.BranchConditional' op must have exactly two branch weights}}
  "spirv.BranchConditional"(%c)[^exit, ^exit] <{branch_weights = [1 : i32, 2 : i32, 3 : i32], operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^exit:
  return
}

// -----

func.func @weights_both_zero(%c: i1) {
  // expected-error @below {{'spirv.BranchConditional' op branch weights cannot both be zero}}
  spirv.BranchConditional %c [0, 0], ^exit, ^exit
^exit:
  return
}

// -----

func.func @literals_wider_than_selector(%n: i32) {
  // expected-error @below {{'spirv.Switch' op 'selector' type ('i32') should match literals type ('i64')}}
  "spirv.Switch"(%n)[^exit, ^exit] <{literals = dense<1> : vector<1xi64>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @more_literals_than_targets(%n: i32) {
  // expected-error @below {{'spirv.Switch' op number of literals (2) should match number of targets (1)}}
  "spirv.Switch"(%n)[^exit, ^exit] <{literals = dense<[1, 2]> : vector<2xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @selection_never_merges() {
  // expected-error @below {{'spirv.mlir.selection' op last block must be the merge block with only one 'spirv.mlir.merge' op}}
  spirv.mlir.selection {
    spirv.Return
  }
  return
}

// -----

func.func @selection_merges_twice() {
  // expected-error @below {{'spirv.mlir.selection' op should not have 'spirv.mlir.merge' op outside the merge block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @loop_of_merge_alone() {
  // expected-error @below {{'spirv.mlir.loop' op must have an entry block branching to the loop header block}}
  spirv.mlir.loop {
    spirv.mlir.merge
  }
  return
}

// -----

func.func @loop_without_header() {
  // expected-error @below {{'spirv.mlir.loop' op must have a loop header block branched from the entry block}}
  spirv.mlir.loop {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @entry_skips_header() {
  // expected-error @below {{'spirv.mlir.loop' op entry block must only have one 'spirv.Branch' op to the second block}}
  spirv.mlir.loop {
    spirv.Branch ^merge
  ^header:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @loop_never_repeats() {
  // expected-error @below {{'spirv.mlir.loop' op second to last block must be the loop continue block that branches to the loop header block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^latch
  ^latch:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @body_branches_to_header() {
  // expected-error @below {{'spirv.mlir.loop' op can only have the entry and loop continue block branching to the loop header block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^body
  ^body:
    spirv.Branch ^header
  ^latch:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  return
}
