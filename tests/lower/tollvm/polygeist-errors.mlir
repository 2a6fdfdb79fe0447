// RUN: polygeist-opt %s --convert-polygeist-to-llvm --split-input-file --verify-diagnostics

func.func @size(%m: memref<?xi32>) -> index {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{'memref.dim' that was explicitly marked illegal: a C array does not know its size}}
  %n = memref.dim %m, %zero : memref<?xi32>
  return %n : index
}

// -----
// expected-error @+1 {{the type 'memref<4x?xi32>' has no converted form}}
func.func private @ragged(memref<4x?xi32>)

// -----
func.func @half(%x: f16) -> f16 {
  // expected-error @+1 {{C has it only for float and double}}
  %y = math.erf %x : f16
  return %y : f16
}

// -----

func.func @size_for_a_later_pass(%from: memref<?xf32>, %to: memref<?xf32>) {
  // expected-error @below {{failed to legalize operation 'linalg.copy'}}
  linalg.copy ins(%from : memref<?xf32>) outs(%to : memref<?xf32>)
  return
}
