// RUN: circt-opt %s --flatten-memref --verify-diagnostics

func.func @nested(%outer: memref<memref<2x2xi8>>, %inner: memref<2x2xi8>) {
  // expected-error @+1 {{accesses a memref of memrefs, which cannot be flattened}}
  memref.store %inner, %outer[] : memref<memref<2x2xi8>>
  return
}
