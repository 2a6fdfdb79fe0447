// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error@+1 {{are cast incompatible}}
  %r = index.casts %x : i32 to i64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error@+1 {{operand #0 must be index}}
  %r = "index.add"(%x, %x) : (i32, i32) -> index
  return
}
