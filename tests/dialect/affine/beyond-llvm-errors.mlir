// RUN: mlir-opt %s --split-input-file --verify-diagnostics
// LLVM 22 accepts these, crashes on them, or words the error otherwise.

func.func @wait_for_float_count(%m: memref<4xf32>, %x: f32) {
  // expected-error @below {{'affine.dma_wait' op expected num elements and strides to be of index type}}
  "affine.dma_wait"(%m, %x) {tag_map = affine_map<() -> (0)>} : (memref<4xf32>, f32) -> ()
  return
}

// -----

func.func @parallel_counter_is_float() {
  // expected-error @below {{'affine.parallel' op expected region arguments of index type}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (8)>, upperBoundsGroups = dense<1> : tensor<1xi32>, steps = [1], reductions = []}> ({
  ^body(%iv: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_bound_without_operand() {
  // expected-error @below {{'affine.parallel' op operand count and affine map dimension and symbol count must match}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<(d0) -> (d0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, steps = [1], reductions = []}> ({
  ^body(%iv: index):
    affine.yield
  }) : () -> ()
  return
}
