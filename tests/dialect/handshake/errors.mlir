// RUN: circt-opt %s --split-input-file --verify-diagnostics

handshake.func @narrow(%s: i1, %x: i8) {
  // expected-error @below {{bitwidth of indexing value is 1, which can index into 2 operands, but found 3 operands}}
  %0 = mux %s [%x, %x, %x] : i1, i8
  return
}

// -----

handshake.func @float_index(%x: i8) {
  // expected-error @below {{unsupported type for indexing value: 'f32'}}
  %0:2 = control_merge %x : i8, f32
  return
}

// -----

handshake.func @half_full(%x: i8) {
  // expected-error @below {{expected 3 init values but got 1.}}
  %0 = buffer [3] seq %x {initValues = [7]} : i8
  return
}

// -----

handshake.func @full_of_floats(%x: f32) {
  // expected-error @below {{only buffers of integers or of control tokens can have initial values.}}
  %0 = buffer [1] seq %x {initValues = [7]} : f32
  return
}

// -----

handshake.func @missing_port(%i: index) {
  // expected-error @below {{number of operands 1 does not match number expected of 2}}
  %0:4 = memory[ld = 2, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<2xi8>, (index) -> (i8, i8, none, none)
  return
}

// -----

// expected-error @below {{expected that block argument #0 is used by an 'extmemory' operation}}
handshake.func @idle(%m: memref<2xi8>) {
  return
}

// -----

// expected-error @below {{must end with 'handshake.return'}}
handshake.func @no_return() {
  ub.unreachable
}

// -----

handshake.func @wrong_result(%x: i8) -> i16 {
  // expected-error @below {{type of return operand 0 ('i8') doesn't match function result type ('i16')}}
  return %x : i8
}

// -----

handshake.func @inner(i8)
handshake.func @outer(%x: i1) {
  // expected-error @below {{expected operand type 'i8', but provided 'i1' for operand number 0}}
  instance @inner(%x) : (i1) -> ()
  return
}

// -----

func.func @not_a_circuit() {
  // expected-error @below {{expects parent op to be of the interface parent type}}
  %0 = handshake.source
  return
}

// -----

handshake.func @short_contents(%i: index) -> i8 {
  // expected-error @below {{contents must have a number for each element of 'memref<4xi8>', but have type 'tensor<2xi8>'}}
  %0:2 = memory[ld = 1, st = 0] (%i) {contents = dense<1> : tensor<2xi8>, id = 0 : i32, lsq = false} : memref<4xi8>, (index) -> (i8, none)
  return %0#0 : i8
}
