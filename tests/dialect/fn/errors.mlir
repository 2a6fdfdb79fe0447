// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @too_few() -> i32 {
  // expected-error@+1 {{has 0 operands, but enclosing function (@too_few) returns 1}}
  return
}

// -----

func.func @wrong_type(%x: i8) -> i32 {
  // expected-error@+1 {{type of return operand 0 ('i8') doesn't match function result type ('i32')}}
  return %x : i8
}

// -----

func.func @f() {
  // expected-error@+1 {{'nowhere' does not reference a valid function}}
  call @nowhere() : () -> ()
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error@+1 {{incorrect number of operands for callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%x: i32, %y: i8) {
  // expected-error@+1 {{expected operand type 'i8', but provided 'i32' for operand number 1}}
  call @f(%x, %x) : (i32, i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{incorrect number of results for callee}}
  %r = call @f() : () -> i32
  return
}

// -----

func.func private @g() -> i8
func.func @f() {
  // expected-error@+3 {{result type mismatch at index 0}}
  // expected-note@+2 {{op result types: 'i32'}}
  // expected-note@+1 {{function result types: 'i8'}}
  %r = call @g() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{reference to undefined function 'nowhere'}}
  %r = constant @nowhere : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{reference to function with mismatched type}}
  %r = constant @f : () -> i32
  return
}
