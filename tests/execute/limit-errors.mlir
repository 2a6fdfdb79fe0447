// RUN: not mlir-runner %s -e wide --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=WIDE
func.func @wide() {
  // WIDE: :[[@LINE+1]]:8: error: 'arith.constant' cannot be run: it has integers wider than the limit of 16384 bits
  %a = arith.constant 1 : i16385
  return
}

// RUN: not mlir-runner %s -e nest --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=NEST
func.func @nest() {
  memref.alloca_scope { memref.alloca_scope { memref.alloca_scope { memref.alloca_scope {
    // NEST: :[[@LINE+1]]:5: error: calls and the regions around them are nested deeper than the limit of 250000
    func.call @nest() : () -> ()
  }}}}
  return
}

// Each tensor is within the limit, but those of all the calls are not.
// RUN: not mlir-runner %s -e hoard --max-memory=4 --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=HOARD
func.func @hoard() {
  // HOARD: :[[@LINE+1]]:8: error: the program needs more memory than the limit of 4194304 bytes
  %t = tensor.empty() : tensor<10000xi8>
  call @hoard() : () -> ()
  %rank = tensor.rank %t : tensor<10000xi8>
  return
}

// Tensors that are no longer held do not count.
// RUN: mlir-runner %s -e discard --max-memory=4 --entry-point-result=void
func.func @discard() {
  affine.for %i = 0 to 30 {
    %t = tensor.empty() : tensor<10000xi8>
  }
  return
}
