// RUN: circt-opt %s --split-input-file --verify-diagnostics

hw.module @output(in %x: i8, out y: i1) {
  // expected-error @below {{output types must match module: expected 'i1'}}
  hw.output %x : i8
}

// -----

// expected-note @below {{module declared here}}
hw.module.extern @inner(in %a: i8)
hw.module @outer(in %x: i8) {
  // expected-error @below {{ports do not match those of @inner}}
  hw.instance "i" @inner(b: %x: i8) -> ()
}

// -----

hw.module @extract(in %x: i8) {
  // expected-error @below {{from bit too large for input}}
  %0 = comb.extract %x from 6 : (i8) -> i3
}

// -----

// expected-error @below {{duplicate field name 'a'}}
hw.module.extern @fields(in %x: !hw.struct<a: i1, a: i2>)

// -----

// An output is missing.
hw.module @m(out y : i8) {
  // expected-error @below {{'hw.output' op must have same number of operands as region results.}}
  hw.output
}

// -----

// An instance names nothing.
hw.module @m() {
  // expected-error @below {{'hw.instance' op cannot find module definition 'absent'}}
  hw.instance "inner" @absent() -> ()
}

// -----

// The body lacks an input.
// expected-error @below {{'hw.module' op entry block's arguments must match the module's inputs}}
"hw.module"() ({
  hw.output
}) {sym_name = "m", module_type = !hw.modty<input x : i8>, parameters = []} : () -> ()
