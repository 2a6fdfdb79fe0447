// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @bundle_tag_is_a_number(%p: !llvm.ptr) {
  // expected-error @below {{operand bundle tag must be a StringAttr}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @bundle_without_tag(%p: !llvm.ptr) {
  // expected-error @below {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @variadic_type_has_extra_parameter(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected var_callee_type to have at most 0 parameters}}
  llvm.call %p() vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @variadic_type_has_other_parameter(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{'llvm.call' op var_callee_type parameter type mismatch: 'i8' != 'i32'}}
  llvm.call %p(%n) vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, (i32) -> ()
  return
}

// -----

func.func @variadic_type_has_extra_result(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected var_callee_type to return void}}
  llvm.call %p() vararg(!llvm.func<i8 (...)>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @variadic_type_has_other_result(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op var_callee_type return type mismatch: 'i8' != 'i32'}}
  llvm.call %p() vararg(!llvm.func<i8 (...)>) : !llvm.ptr, () -> i32
  return
}

// -----

func.func @call_of_nothing() {
  // expected-error @below {{'llvm.call' op must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  return
}

// -----

func.func @call_of_builtin_function() {
  // expected-error @below {{'llvm.call' op 'call_of_builtin_function' does not reference a valid LLVM function or IFunc}}
  llvm.call @call_of_builtin_function() : () -> ()
  return
}

// -----

func.func @indirect_call_without_signature(%p: f32) {
  // expected-error @below {{custom op 'llvm.call' expected indirect call to have 2 trailing types}}
  llvm.call %p() : !llvm.ptr
  return
}

// -----

func.func @call_with_two_results(%p: f32) {
  // expected-error @below {{custom op 'llvm.call' expected function with 0 or 1 result}}
  llvm.call %p() : !llvm.ptr, () -> (i8, i8)
  return
}

// -----

func.func @call_with_void_result(%p: f32) {
  // expected-error @below {{custom op 'llvm.call' expected a non-void result type}}
  llvm.call %p() : !llvm.ptr, () -> !llvm.void
  return
}

// -----

// A variadic call does not state the type.
llvm.func @f(...) {
  // expected-error @below {{'llvm.call' op missing var_callee_type attribute for vararg call}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// A variadic call lacks a fixed argument.
llvm.func @f(%n: i8, ...) {
  // expected-error @below {{'llvm.call' op incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  llvm.call @f() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

// An argument has another type.
llvm.func @g(i8)
llvm.func @f(%n: i32) {
  // expected-error @below {{'llvm.call' op operand type mismatch for operand 0: 'i32' != 'i8'}}
  llvm.call @g(%n) : (i32) -> ()
  llvm.return
}

// -----

// A call drops the result.
llvm.func @f() -> i8 {
  // expected-error @below {{'llvm.call' op expected function call to produce a value}}
  llvm.call @f() : () -> ()
  llvm.unreachable
}

// -----

// A call invents a result.
llvm.func @f() {
  // expected-error @below {{'llvm.call' op calling function with void result must not produce values}}
  llvm.call @f() : () -> i8
  llvm.return
}

// -----

// A result has another type.
llvm.func @f() -> i8 {
  // expected-error @below {{'llvm.call' op result type mismatch: 'i16' != 'i8'}}
  llvm.call @f() : () -> i16
  llvm.unreachable
}

// -----

// An ifunc is not of a function type.
llvm.func @f() -> !llvm.ptr {
  // expected-error @below {{'llvm.call' op callee does not have a functional type: 'i8'}}
  llvm.call @g() : () -> ()
  llvm.unreachable
}
llvm.mlir.ifunc external @g : i8, !llvm.ptr @f

// -----

// An unwind block is empty.
llvm.func @f() attributes {personality = @f} {
  // expected-error @below {{must have at least one operation in unwind destination}}
  llvm.invoke @f() to ^done unwind ^pad : () -> ()
^done:
  llvm.return
^pad:
}

// -----

// A landing pad catches nothing.
llvm.func @f() attributes {personality = @f} {
  // expected-error @below {{landingpad instruction expects at least one clause or cleanup attribute}}
  llvm.landingpad : i32
  llvm.return
}

// -----

// A clause is not constant.
llvm.func @f(%n: i64) attributes {personality = @f} {
  %0 = llvm.inttoptr %n : i64 to !llvm.ptr
  // expected-error @below {{clause #0 is not a known constant - null, addressof, bitcast}}
  llvm.landingpad (catch %0 : !llvm.ptr) : i32
  llvm.return
}

// -----

// A clause casts an argument.
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-note @below {{global addresses expected as operand to bitcast used in clauses for landingpad}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  // expected-error @below {{constant clauses expected}}
  llvm.landingpad (catch %0 : !llvm.ptr) : i32
  llvm.return
}

// -----

// Two landing pads differ.
// expected-error @below {{'llvm.landingpad' should have a consistent result type inside a function}}
llvm.func @f() attributes {personality = @f} {
  llvm.landingpad cleanup : i32
  llvm.landingpad cleanup : i64
  llvm.return
}

// -----

// A resume differs from its landing pad.
// expected-error @below {{'llvm.resume' should have a consistent input type inside a function}}
llvm.func @f(%n: i64) attributes {personality = @f} {
  llvm.landingpad cleanup : i32
  llvm.resume %n : i64
}

// -----

// A bundle lacks a type.
llvm.func @f(%n: i32) {
  // expected-error @below {{custom op 'llvm.call' expected 2 types for operand bundle operands for operand bundle #0, but actually got 1}}
  llvm.call @f(%n) ["deopt"(%n, %n : i32)] : (i32) -> ()
  llvm.return
}
