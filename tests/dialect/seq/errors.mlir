// RUN: circt-opt %s --split-input-file --verify-diagnostics

hw.module @m(in %x: i8, in %p: i1, in %clock: !seq.clock) {
  // expected-error @below {{a reset comes with a value of the register's type}}
  %0 = "seq.compreg"(%x, %clock, %p) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (i8, !seq.clock, i1) -> i8
}

// -----

hw.module @m(in %x: i8, in %p: i1, in %clock: !seq.clock) {
  // expected-error @below {{must be a clock}}
  %0 = "seq.hlmem"(%p, %p) <{name = "m"}> : (i1, i1) -> !seq.hlmem<2xi8>
}

// -----

hw.module @m(in %x: i8, in %p: i1, in %clock: !seq.clock) {
  // expected-error @below {{the contents have an integer for each element}}
  %0 = seq.hlmem @m %clock, %p {contents = dense<1> : tensor<3xi8>} : <2xi8>
}

// -----

hw.module @m(in %x: i8, in %p: i1, in %clock: !seq.clock) {
  // expected-error @below {{expected one size}}
  %0 = seq.hlmem @m %clock, %p : <2x2xi8>
}

// -----

hw.module @m(in %m: !seq.hlmem<4xi8>, in %a: i2, in %p: i1) {
  // expected-error @below {{the address is as wide as the memory needs}}
  %0 = "seq.read"(%m, %p) <{latency = 0}> : (!seq.hlmem<4xi8>, i1) -> i8
}

// -----

hw.module @m(in %m: !seq.hlmem<4xi8>, in %a: i2, in %p: i1) {
  // expected-error @below {{the data has the memory's element type}}
  "seq.write"(%m, %a, %p, %p) <{latency = 1}> : (!seq.hlmem<4xi8>, i2, i1, i1) -> ()
}
