// RUN: circt-opt %s --lower-handshake-to-hw --split-input-file --verify-diagnostics

// expected-error @below {{argument 0 has multiple uses.}}
// expected-error @below {{Remember to run the fork/sink materialization pass}}
handshake.func @shared(%x: i8) -> (i8, i8) {
  return %x, %x : i8, i8
}

// -----

// expected-error @below {{error during conversion}}
handshake.func @float(%x: f32) -> f32 {
  // expected-error @below {{failed to legalize operation 'arith.negf' that was explicitly marked illegal: it has no hardware}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

// -----

// expected-error @below {{error during conversion}}
handshake.func @vector(%x: vector<2xi8>) -> vector<2xi16> {
  // expected-error @below {{has no hardware for the type 'vector<2xi16>'}}
  %0 = arith.extsi %x : vector<2xi8> to vector<2xi16>
  return %0 : vector<2xi16>
}

// -----

handshake.func @itself(%go: none) -> none {
  // expected-error @below {{is recursive, and so has no hardware}}
  %0 = instance @itself(%go) : (none) -> none
  return %0 : none
}

// -----

// An argument is unused.
// expected-error @below {{'handshake.func' op argument 0 has no uses.}}
// expected-error @below {{HandshakeToHW: failed to verify that all values are used exactly once. Remember to run the fork/sink materialization pass before HW lowering.}}
handshake.func @f(%x: i8) {
  return
}

// -----

// A buffer is too long.
// expected-error @below {{'handshake.func' op error during conversion}}
handshake.func @f(%x: i8) -> i8 {
  // expected-error @below {{failed to legalize operation 'handshake.buffer' that was explicitly marked illegal: it has more than the limit of 4096 slots}}
  %0 = buffer [100000000] seq %x : i8
  return %0 : i8
}

// -----

// A memory is too large.
// expected-error @below {{'handshake.func' op error during conversion}}
handshake.func @f(%i: index) -> (i8, none) {
  // expected-error @below {{failed to legalize operation 'handshake.memory' that was explicitly marked illegal: it has more than the limit of 2147483647 elements}}
  %0:2 = memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<100000000000xi8>, (index) -> (i8, none)
  return %0#0, %0#1 : i8, none
}

// -----

// An external memory is not lowered yet.
// expected-error @below {{'handshake.func' op error during conversion}}
handshake.func @f(%m: memref<4xi8>, %i: index) -> (i8, none) {
  // expected-error @below {{failed to legalize operation 'handshake.extmemory' that was explicitly marked illegal: run --handshake-lower-extmem-to-hw first}}
  %0:2 = extmemory[ld = 1, st = 0] (%m : memref<4xi8>) (%i) {id = 0 : i32} : (index) -> (i8, none)
  return %0#0, %0#1 : i8, none
}
