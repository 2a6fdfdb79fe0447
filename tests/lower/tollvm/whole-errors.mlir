// RUN: mlir-opt %s --lower-to-llvm --split-input-file --verify-diagnostics

func.func @index_cast_of_memref(%m: memref<4xi8>) -> memref<4xindex> {
  // expected-error @below {{failed to legalize operation 'arith.index_cast' that was explicitly marked illegal: it changes the size of a memref's elements}}
  %result = arith.index_cast %m : memref<4xi8> to memref<4xindex>
  return %result : memref<4xindex>
}

// -----

func.func @print_of_wide_integer(%n: i128) {
  // expected-error @below {{failed to legalize operation 'vector.print' that was explicitly marked illegal: the runtime cannot print a 'i128'}}
  vector.print %n : i128
  return
}

// -----

func.func @scan_from_other_element(%v: vector<2x2xi32>, %w: vector<2xi8>) -> vector<2x2xi32> {
  // expected-error @below {{failed to legalize operation 'vector.scan' that was explicitly marked illegal: its initial value does not suit its source}}
  %0:2 = vector.scan <add>, %v, %w {inclusive = true, reduction_dim = 0 : i64} : vector<2x2xi32>, vector<2xi8>
  %result = arith.addi %0#0, %0#0 : vector<2x2xi32>
  return %result : vector<2x2xi32>
}

// -----

func.func @landing_pad_without_personality() -> i32 {
  // expected-error @below {{llvm.landingpad needs to be in a function with a personality}}
  %0 = llvm.landingpad cleanup : i32
  return %0 : i32
}
