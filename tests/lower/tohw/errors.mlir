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
