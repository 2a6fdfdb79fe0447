// RUN: circt-opt %s --split-input-file --verify-diagnostics

hw.module @m(in %x: i8) {
  // expected-error @below {{from bit too large for input}}
  %0 = comb.extract %x from -1 : (i8) -> i3
}

// -----

hw.module @m(in %x: i8) {
  // expected-error @below {{replicate must produce integer multiple of operand}}
  %0 = comb.replicate %x : (i8) -> i12
}

// -----

hw.module @m(in %x: i0) {
  // expected-error @below {{replicate must produce integer multiple of operand}}
  %0 = comb.replicate %x : (i0) -> i0
}

// -----

hw.module @m(in %x: f32) {
  // expected-error @below {{operands must be signless integers}}
  %0 = comb.concat %x : f32
}

// -----

hw.module @m(in %x: i16777215) {
  // expected-error @below {{result is wider than the limit}}
  %0 = comb.concat %x, %x : i16777215, i16777215
}

// -----

hw.module @m(in %x: i8, in %y: i4) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "comb.add"(%x, %y) : (i8, i4) -> i8
}
