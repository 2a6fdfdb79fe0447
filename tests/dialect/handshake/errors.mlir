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

// -----

// A return lacks its operand.
handshake.func @f(%go: none) -> none {
  // expected-error @below {{'handshake.return' op has 0 operands, but enclosing function returns 1}}
  handshake.return
}

// -----

// Argument names are too few.
// expected-error @below {{'handshake.func' op attribute 'argNames' has 0 entries but is expected to have 1.}}
handshake.func @f(%go: none) attributes {argNames = []} {
  handshake.return
}

// -----

// An argument name is a number.
// expected-error @below {{'handshake.func' op expected all entries in attribute 'argNames' to be strings.}}
handshake.func @f(%go: none) attributes {argNames = [1]} {
  handshake.return
}

// -----

// Argument names are missing.
// expected-error @below {{'handshake.func' op expected attribute 'argNames'.}}
"handshake.func"() ({
^entry(%go: none):
  handshake.return
}) {sym_name = "f", function_type = (none) -> ()} : () -> ()

// -----

// An instance names nothing.
handshake.func @f(%go: none) {
  // expected-error @below {{'handshake.instance' op 'absent' does not reference a valid handshake function}}
  handshake.instance @absent(%go) : (none) -> ()
  handshake.return
}

// -----

// An instance has an extra operand.
handshake.func @f(%go: none) {
  // expected-error @below {{'handshake.instance' op incorrect number of operands for the referenced handshake function}}
  handshake.instance @f(%go, %go) : (none, none) -> ()
  handshake.return
}

// -----

// A load has no address.
handshake.func @f(%x: i32, %go: none) {
  // expected-error @below {{'handshake.load' op No addresses were specified}}
  "handshake.load"(%x, %go) : (i32, none) -> i32
  handshake.return
}

// -----

// A load changes the type of its data.
handshake.func @f(%i: index, %x: i32, %go: none) {
  // expected-error @below {{'handshake.load' op results must have the types of the data and of the addresses}}
  "handshake.load"(%i, %x, %go) : (index, i32, none) -> (i8, index)
  handshake.return
}

// -----

// A memory has no static size.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.memory' op memref dimensions for handshake.memory must be static.}}
  handshake.memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<?xi8>, (index) -> (i8, none)
  handshake.return
}

// -----

// A memory has two dimensions.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.memory' op memref must have only a single dimension.}}
  handshake.memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<2x2xi8>, (index) -> (i8, none)
  handshake.return
}

// -----

// A memory lacks a result.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.memory' op number of results 1 does not match number expected of 2 with 1 address inputs per port}}
  handshake.memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<2xi8>, (index) -> i8
  handshake.return
}

// -----

// A port has the wrong data type.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.memory' op data type for load port 0:'i16' doesn't match memory type 'i8'}}
  handshake.memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<2xi8>, (index) -> (i16, none)
  handshake.return
}

// -----

// Two ports differ in address type.
handshake.func @f(%i: index, %n: i4) {
  // expected-error @below {{'handshake.memory' op address type for load port 1:'i4' doesn't match address type 'index'}}
  handshake.memory[ld = 2, st = 0] (%i, %n) {id = 0 : i32, lsq = false} : memref<2xi8>, (index, i4) -> (i8, i8, none, none)
  handshake.return
}

// -----

// A port signals completion with data.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.memory' op sync type for load port 0:'i1' is not 'none'}}
  handshake.memory[ld = 1, st = 0] (%i) {id = 0 : i32, lsq = false} : memref<2xi8>, (index) -> (i8, i1)
  handshake.return
}

// -----

// An address is a float.
handshake.func @f(%x: f32) {
  // expected-error @below {{'handshake.memory' op addresses must be integers, but have type 'f32'}}
  handshake.memory[ld = 1, st = 0] (%x) {id = 0 : i32, lsq = false} : memref<2xi8>, (f32) -> (i8, none)
  handshake.return
}

// -----

// A fifo has initial values.
handshake.func @f(%x: i8) {
  // expected-error @below {{'handshake.buffer' op only bufferType buffers are allowed to have initial values.}}
  handshake.buffer [1] fifo %x {initValues = [3]} : i8
  handshake.return
}

// -----

// A constant differs from its result.
handshake.func @f(%go: none) {
  // expected-error @below {{'handshake.constant' op constant value type 'i8' differs from operation result type 'i16'}}
  handshake.constant %go {value = 3 : i8} : i16
  handshake.return
}

// -----

// A join has no operand.
handshake.func @f() {
  // expected-error @below {{'handshake.join' op must have at least one data operand}}
  "handshake.join"() : () -> none
  handshake.return
}

// -----

// A mux has no data.
handshake.func @f(%i: index) {
  // expected-error @below {{'handshake.mux' op must have at least one data operand}}
  "handshake.mux"(%i) : (index) -> i8
  handshake.return
}

// -----

// A control merge changes type.
handshake.func @f(%x: i8) {
  // expected-error @below {{'handshake.control_merge' op operand has type 'i8', but result has type 'i16'}}
  "handshake.control_merge"(%x) : (i8) -> (i16, index)
  handshake.return
}
