// How the generic passes treat affine operations.

// RUN: mlir-opt %s --loop-invariant-code-motion --mlir-print-local-scope | FileCheck %s --check-prefix=HOIST
// RUN: mlir-opt %s --sccp | FileCheck %s --check-prefix=SCCP
// RUN: mlir-opt %s --inline | FileCheck %s --check-prefix=INLINE

// The loop may never run, and the divisor may then be zero.
// HOIST-LABEL: @hoist
// HOIST-NEXT: affine.apply affine_map<()[s0] -> (s0 mod 4)>
// HOIST-NEXT: affine.for
// HOIST-NEXT: affine.apply affine_map<()[s0] -> (100 mod s0)>
// HOIST-NEXT: affine.delinearize_index
func.func @hoist(%m: memref<?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
    %1 = affine.apply affine_map<()[n] -> (100 mod n)>()[%n]
    %2:2 = affine.delinearize_index %0 into (%n) : index, index
    affine.store %2#1, %m[%1] : memref<?xindex>
  }
  return
}

// SCCP-LABEL: @runs_at_least_once
// SCCP: return %c2_i32
func.func @runs_at_least_once(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %0 = affine.for %i = 0 to 8 iter_args(%v = %x) -> i32 {
    %1 = arith.addi %c2, %v : i32
    affine.yield %c2 : i32
  }
  return %0 : i32
}

func.func private @clear(%m: memref<?xindex>, %i: index) {
  %c0 = arith.constant 0 : index
  affine.store %c0, %m[%i] : memref<?xindex>
  return
}

// A function's argument may be an index of affine.store, and a counter's square may not.
// INLINE-LABEL: @inline
// INLINE: affine.for
// INLINE-NEXT: affine.store %c0, %arg0[symbol(%arg1)]
// INLINE-NEXT: arith.muli
// INLINE-NEXT: call @clear
func.func @inline(%m: memref<?xindex>, %n: index) {
  affine.for %i = 0 to 8 {
    func.call @clear(%m, %n) : (memref<?xindex>, index) -> ()
    %square = arith.muli %i, %i : index
    func.call @clear(%m, %square) : (memref<?xindex>, index) -> ()
  }
  return
}
