// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"ext.op"() {a = affine_map<(i, j) -> (i * j * 2)>} : () -> ()

// -----

// expected-error @+1 {{non-affine expression: right operand of floordiv has to be either a constant or symbolic}}
"ext.op"() {a = affine_map<(i, j) -> (i floordiv j)>} : () -> ()

// -----

// expected-error @+1 {{unexpected ssa identifier}}
"ext.op"() {a = affine_map<(i) -> (symbol(%a), %b)>} : () -> ()

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
"ext.op"() {a = affine_map<(i, i) -> ()>} : () -> ()

// -----

// expected-error @+1 {{use of undeclared identifier}}
"ext.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @+1 {{missing right operand of binary operator}}
"ext.op"() {a = affine_map<(i) -> (i + )>} : () -> ()

// -----

// expected-error @+1 {{no expression inside parentheses}}
"ext.op"() {a = affine_map<(i) -> (())>} : () -> ()

// -----

// expected-error @+2 {{expected affine expression}}
// expected-error @+1 {{missing operand of negation}}
"ext.op"() {a = affine_map<(i) -> (-)>} : () -> ()

// -----

// expected-error @+1 {{expected AffineMap, but got IntegerSet}}
"ext.op"() {a = affine_map<(i) : (i >= 0)>} : () -> ()

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
"ext.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()
