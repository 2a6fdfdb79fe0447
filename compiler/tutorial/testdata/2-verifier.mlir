// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{only i8, i16 and i32 can saturate, not f32}}
func.func private @float(!toy.sat<f32>)

// -----

func.func @narrowing(%x: !toy.sat<i16>) {
  // expected-error @below {{'toy.to' op cannot fit !toy.sat<i16> in i8}}
  %0 = toy.to %x : !toy.sat<i16> to i8
  return
}
