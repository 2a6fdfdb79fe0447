// RUN: mlir-opt %s --split-input-file --verify-diagnostics --arith-expand=include-bf16

func.func @f(%x: f32) {
  // expected-error@+1 {{failed to legalize operation 'arith.truncf'}}
  %r = arith.truncf %x upward : f32 to bf16
  return
}

// -----

func.func @f(%x: f32, %s: f8E5M2) {
  // expected-error@+1 {{failed to legalize operation 'arith.scaling_extf'}}
  %r = arith.scaling_extf %x, %s : f32, f8E5M2 to f64
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error@+1 {{failed to legalize operation 'arith.ceildivui'}}
  %r = arith.ceildivui %x, %x : tensor<?xi8>
  return
}
