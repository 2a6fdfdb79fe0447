// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{dialect 'builtin' provides no attribute parsing hook}}
"ext.op"() {a = #builtin.foo} : () -> ()

// -----

// expected-error @+1 {{dialect 'builtin' provides no attribute parsing hook}}
"ext.op"() {a = #builtin<foo>} : () -> ()

// -----

// expected-error @+1 {{invalid dialect namespace '"1"'}}
"ext.op"() {a = #1<a>} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'undefined'}}
"ext.op"() {a = #undefined} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"ext.op"() {a = -0} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"ext.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"ext.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
"ext.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"ext.op"() {a = 9223372036854775808 : index} : () -> ()

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
"ext.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{integer literal not valid for specified type}}
"ext.op"() {a = 1 : none} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"ext.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float literal should not have a leading minus}}
"ext.op"() {a = -0x10 : f16} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"ext.op"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a' in dictionary attribute}}
"ext.op"() {a = {a, a}} : () -> ()

// -----

// expected-error @+1 {{expected valid attribute name}}
"ext.op"() {a = {"" = 1}} : () -> ()

// -----

// expected-error @+1 {{referenced attribute does not match previous definition: 1 : i64}}
"ext.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"ext.op"() {a = "abc

// -----

// expected-error @+1 {{unknown escape in string literal}}
"ext.op"() {a = "a\q"} : () -> ()

// -----

// expected-error @+1 {{@ identifier expected to start with letter or '_'}}
"ext.op"() {a = @1} : () -> ()

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
"ext.op"() {a = @a::b} : () -> ()

// -----

// expected-error @+1 {{expected ',' or ']'}}
"ext.op"() {a = [1 2]} : () -> ()

// -----

// expected-error @+1 {{expected attribute name}}
"ext.op"() {a = {1}} : () -> ()

// -----

// expected-error @+1 {{expected constant integer or floating point value}}
"ext.op"() {a = -x} : () -> ()

// -----

// expected-error @+1 {{expected three consecutive dots for an ellipsis}}
"ext.op"() {a = 1 : ..} : () -> ()

// -----

// expected-error @+1 {{unexpected character}}
"ext.op"() {a = &} : () -> ()

// -----

// expected-error @+1 {{expected 'offset' after comma}}
"ext.op"() {a = strided<[1], 2>} : () -> ()

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
"ext.op"() {a = strided<[x]>} : () -> ()

// -----

// expected-error @+1 {{expected distinct ID}}
"ext.op"() {a = distinct[x]<>} : () -> ()
