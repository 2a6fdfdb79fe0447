// RUN: mlir-opt %s --lower-to-llvm --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @unknown(%x: index) -> index {
  // expected-error @below {{'ext.step' op cannot be lowered to the llvm dialect}}
  %y = "ext.step"(%x) : (index) -> index
  return %y : index
}

// -----

func.func @cast(%x: i32) -> f64 {
  // expected-error @below {{'builtin.unrealized_conversion_cast' op cannot be lowered to the llvm dialect}}
  %y = builtin.unrealized_conversion_cast %x : i32 to f64
  return %y : f64
}
