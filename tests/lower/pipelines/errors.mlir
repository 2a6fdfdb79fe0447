// RUN: mlir-opt %s --lower-to-llvm --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @unknown(%x: index) -> index {
  // expected-error @below {{'ext.step' op cannot be lowered to the llvm dialect}}
  %y = "ext.step"(%x) : (index) -> index
  return %y : index
}

// -----

func.func @cast(%x: i32) -> f64 {
  // expected-error @below {{'builtin.unrealized_conversion_cast' op cannot be lowered to the llvm dialect}}
  %y = builtin.unrealized_conversion_cast %x : i32 to f64
  return %y : f64
}

// -----

func.func @unranked(%t: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @below {{'arith.negf' op cannot be lowered: it does not say how it works on buffers in place of tensors}}
  %0 = arith.negf %t : tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// expected-note @below {{rename this}}
func.func @tanh(%x: f64) -> f64 {
  // expected-error @below {{needs 'tanh' from the C library, but the module has another symbol of that name}}
  %0 = math.tanh %x : f64
  return %0 : f64
}

// -----

// expected-note @below {{rename this}}
func.func private @erf(i32) -> i32

func.func @other_type(%x: f64) -> f64 {
  // expected-error @below {{needs 'erf' from the C library}}
  %0 = math.erf %x : f64
  return %0 : f64
}

// -----

func.func @wide(%x: f128) -> f128 {
  // expected-error @below {{the C library has no portable function for 'f128'}}
  %0 = math.expm1 %x : f128
  return %0 : f128
}

// -----

func.func @scalable_rows(%x: vector<[2]x2xf32>) -> vector<[2]x2xf32> {
  // expected-error @below {{its vector has too many rows, or a scalable number of them}}
  %0 = math.erf %x : vector<[2]x2xf32>
  return %0 : vector<[2]x2xf32>
}

// -----

func.func @tiny(%x: f8E5M2) -> f8E5M2 {
  // expected-error @below {{'arith.mulf' that was explicitly marked illegal: LLVM has no arithmetic on its float type}}
  %0 = arith.mulf %x, %x : f8E5M2
  return %0 : f8E5M2
}

// -----

func.func @atomic_arithmetic_on_128_bits(%m: memref<i128>, %x: i128) {
  // expected-error @below {{failed to legalize operation 'memref.atomic_rmw' that was explicitly marked illegal: no pattern converts it}}
  %0 = memref.atomic_rmw minu %x, %m[] : (i128, memref<i128>) -> i128
  return
}

// -----

func.func @atomic_exchange_of_80_bits(%m: memref<f80>, %x: f80) {
  // expected-error @below {{failed to legalize operation 'memref.atomic_rmw' that was explicitly marked illegal: no pattern converts it}}
  %0 = memref.atomic_rmw assign %x, %m[] : (f80, memref<f80>) -> f80
  return
}

// -----

func.func @atomic_loop_on_one_bit(%m: memref<i1>, %x: i1) {
  // expected-error @below {{failed to legalize operation 'memref.generic_atomic_rmw' that was explicitly marked illegal: LLVM cannot exchange an element of this width}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i1> {
  ^bb0(%old: i1):
    memref.atomic_yield %x : i1
  }
  return
}
