// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
%a:2 = "x.one"() : () -> i8

// -----

// expected-note @+1 {{previously defined here}}
%a = "x.one"() : () -> i8
// expected-error @+1 {{redefinition of SSA value '%a'}}
%a = "x.one"() : () -> i8

// -----

// expected-note @+1 {{previously used here with type 'f32'}}
"x.use"(%a) : (f32) -> ()
// expected-error @+1 {{definition of SSA value '%a#0' has type 'i8'}}
%a = "x.one"() : () -> i8

// -----

%a = "x.one"() : () -> i8
// expected-error @+1 {{reference to invalid result number}}
"x.use"(%a#1) : (i8) -> ()

// -----

"x.holder"() ({ %inner = "x.one"() : () -> i8 }) : () -> ()
// expected-error @+1 {{use of undeclared SSA value name}}
"x.use"(%inner) : (i8) -> ()

// -----

func.func @lost() {
  // expected-error @+1 {{reference to an undefined block}}
  cf.br ^nowhere
}

// -----

func.func @unknown() {
  // expected-error @+1 {{custom op 'retrun' is unknown (tried 'func.retrun' as well)}}
  retrun
}

// -----

// expected-error @+1 {{invalid properties {value = @a} for op arith.constant: Invalid attribute `value` in property conversion: @a}}
%c = "arith.constant"() <{value = @a}> : () -> i32

// -----

func.func @counts(%a: i1) {
  // expected-error @+1 {{number of operands and types do not match: got 2 operands and 1 types}}
  return %a, %a : i1
}

// -----

func.func @segments(%a: i1) {
  // expected-error @+1 {{operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  "cf.cond_br"(%a)[^b, ^b] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^b:
  return
}

// -----

func.func @edge(%a: i1) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^b(%a : i1)
^b(%x: i32):
  return
}

// -----

func.func @dominance(%a: i1) -> i8 {
  cf.cond_br %a, ^define, ^use
^define:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %v = "x.one"() : () -> i8
  cf.br ^use
^use:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  return %v : i8
}

// -----

%outside = "x.one"() : () -> i8
// expected-note @+1 {{required by region isolation constraints}}
func.func @isolated() -> i8 {
  // expected-error @+1 {{using value defined outside the region}}
  return %outside : i8
}

// -----

// expected-note @+1 {{see existing symbol definition here}}
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.func @open(%a: i8) {
  // expected-error @+1 {{block with no terminator, has %0 = "arith.addi"}}
  %b = arith.addi %a, %a : i8
}

// -----

func.func private @callee(i8)
func.func @caller(%a: i16) {
  // expected-error @+1 {{operand type mismatch: expected operand type 'i8', but provided 'i16' for operand number 0}}
  call @callee(%a) : (i16) -> ()
  return
}

// -----

// expected-error @+1 {{expected operation name in quotes}}
%one = arith.constant 1 i32

// -----

func.func @wrapped() {
  // expected-error @+1 {{expected operation name in quotes}}
  spirv.SpecConstantOperation wraps *
}
