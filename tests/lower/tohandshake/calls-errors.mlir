// RUN: circt-opt %s --flatten-memref-calls --split-input-file --verify-diagnostics

// A function that takes a matrix is used as a value.
// expected-error @below {{'func.func' op is used other than by calls, and so its arguments cannot be flattened}}
func.func private @g(memref<2x2xf32>)
func.func @f(%m: memref<2x2xf32>) {
  func.constant @g : (memref<2x2xf32>) -> ()
  func.call @g(%m) : (memref<2x2xf32>) -> ()
  return
}
