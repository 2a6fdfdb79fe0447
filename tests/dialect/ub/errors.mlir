// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{invalid properties {value = 1 : i32} for op ub.poison: Invalid attribute `value` in property conversion: 1 : i32}}
%number = "ub.poison"() <{value = 1 : i32}> : () -> i32

// -----

func.func @code_after() {
  // expected-error @below {{'ub.unreachable' op must be the last operation in the parent block}}
  ub.unreachable
  return
}

// -----

func.func @operand(%x: i32) {
  // expected-error @below {{'ub.unreachable' op requires zero operands}}
  "ub.unreachable"(%x) : (i32) -> ()
}
