// RUN: circt-opt %s --handshake-legalize-memrefs --flatten-memref --split-input-file --verify-diagnostics

func.func @copy_of_dynamic_size(%m: memref<?xf32>) {
  // expected-error @below {{'memref.copy' op has no circuit: its memrefs must be statically sized}}
  memref.copy %m, %m : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @varying_dimension(%m: memref<2x3xf32>, %i: index) {
  // expected-error @below {{'memref.dim' that was explicitly marked illegal: it depends on the shape of a memref, which therefore cannot be flattened}}
  memref.dim %m, %i : memref<2x3xf32>
  return
}
