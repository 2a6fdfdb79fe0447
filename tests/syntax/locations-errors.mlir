// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{expected location attribute, but got#foo.bar}}
"ext.op"() {a = loc(#foo.bar)} : () -> ()

// -----

// expected-error @+1 {{expected location instance}}
"ext.op"() {a = loc(here)} : () -> ()

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"ext.op"() {a = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @+1 {{expected integer line number in FileLineColRange}}
"ext.op"() {a = loc("a":x)} : () -> ()

// -----

// expected-error @+1 {{expected either integer or `:` post `to` in FileLineColRange}}
"ext.op"() {a = loc("a":1:2 to)} : () -> ()
