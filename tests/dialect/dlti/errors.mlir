// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{repeated DLTI key: i32}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----
// expected-error @+1 {{invalid kind of attribute specified}}
module attributes {dlti.dl_spec = #dlti.dl_spec<1>} {}

// -----
// expected-error @+1 {{expected a type or a quoted string}}
module attributes {my.entry = #dlti.dl_entry<1, 1>} {}

// -----
// expected-error @+1 {{'dlti.map' is expected to be a #dlti.map attribute}}
module attributes {dlti.map = #dlti.dl_spec<>} {}

// -----
// expected-error @+1 {{attribute 'dlti.other' not supported by dialect}}
module attributes {dlti.other} {}

// -----
// expected-error @+1 {{expected integer attribute in the data layout entry for 'index'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}
