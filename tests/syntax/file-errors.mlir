// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

#a = 1
// expected-error @+1 {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @+1 {{type names with a '.' are reserved for dialect-defined names}}
!a.b = i32

// -----

// expected-error @+1 {{operation location alias was never defined}}
"ext.op"() : () -> () loc(#later)

// -----

// expected-error @+1 {{expected location, but found '1 : i64'}}
"ext.op"() : () -> () loc(#later)
#later = 1

// -----

// expected-error @+1 {{unknown key 'other' in file metadata dictionary}}
{-# other: {} #-}

// -----

// expected-error @+1 {{dialect 'ext' is unknown}}
{-# dialect_resources: {ext: {}} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}

// -----

// expected-error @+1 {{expected string value for key 'a'}}
{-# external_resources: {tool: {a: 1}} #-}
