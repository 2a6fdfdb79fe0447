// RUN: mlir-opt %s --convert-scf-to-cf --split-input-file --verify-diagnostics

func.func @shared(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{failed to legalize operation 'scf.forall' that was explicitly marked illegal: it has shared outputs}}
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {}
  return %0 : tensor<4xf32>
}

// -----

func.func @no_room(%c: i1) {
  memref.alloca_scope {
    // expected-error @below {{the 'memref.alloca_scope' around it can hold only one block}}
    scf.if %c {}
  }
  return
}
