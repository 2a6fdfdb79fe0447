// RUN: circt-opt %s --handshake-lower-extmem-to-hw --split-input-file --verify-diagnostics

// A memref is passed on.
handshake.func @f(%m: memref<4xi8>, %go: none) {
  // expected-error @below {{'handshake.instance' op has no hardware: a memref cannot be passed to another circuit}}
  handshake.instance @f(%m, %go) : (memref<4xi8>, none) -> ()
  extmemory[ld = 0, st = 0] (%m : memref<4xi8>) () {id = 0 : i32} : () -> ()
  return
}

// -----

// Two units share a memref.
// expected-error @below {{'handshake.func' op argument 0 must be used by one 'extmemory' operation, and by nothing else}}
handshake.func @f(%m: memref<4xi8>) {
  extmemory[ld = 0, st = 0] (%m : memref<4xi8>) () {id = 0 : i32} : () -> ()
  extmemory[ld = 0, st = 0] (%m : memref<4xi8>) () {id = 1 : i32} : () -> ()
  return
}
