// RUN: mlir-opt %s --lower-affine --split-input-file --verify-diagnostics

func.func @assign(%x: i32) -> i32 {
  // expected-error@+1 {{an "assign" reduction has no identity value}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> i32 { affine.yield %x : i32 }
  return %0 : i32
}

// -----

func.func @signed(%x: si32) -> si32 {
  // expected-error@+1 {{the arith dialect has no operations on 'si32'}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> si32 { affine.yield %x : si32 }
  return %0 : si32
}

// -----

func.func @endless() {
  // expected-error@+1 {{its step, 0, is not positive}}
  affine.for %i = 0 to 4 step 0 {}
  return
}

// -----

func.func @modulus(%n: index) {
  // expected-error@+1 {{modulo by non-positive value is not supported}}
  affine.for %i = 0 to affine_map<()[n] -> (n mod 0)>()[%n] {}
  return
}

// -----

func.func @divisor(%n: index) {
  // expected-error@+1 {{division by non-positive value is not supported}}
  affine.if affine_set<()[n] : (n floordiv -2 >= 0)>()[%n] {}
  return
}

// -----

func.func @tag(%tag: memref<1xi32>, %n: index) {
  // expected-error@+1 {{affine map num results must equal memref rank}}
  affine.dma_wait %tag[0, 0], %n : memref<1xi32>
  return
}
