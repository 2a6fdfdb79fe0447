// RUN: circt-opt %s --handshake-lock-functions --split-input-file --verify-diagnostics

// A circuit has no arguments.
// expected-error @below {{cannot lock a region without arguments}}
handshake.func @f() {
  return
}

// -----

// A circuit has no results.
// expected-error @below {{cannot lock a region without results}}
handshake.func @f(%go: none) {
  return
}
