// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @index_loses_bits(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : index to i32
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: return %1 :
func.func @index_loses_bits(%x: index) -> (index) {
  %0 = arith.index_cast %x : index to i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}

// CHECK-LABEL: @integer_loses_bits(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : i128 to index
// CHECK-NEXT: %1 = arith.index_castui %0 : index to i128
// CHECK-NEXT: return %1 :
func.func @integer_loses_bits(%x: i128) -> (i128) {
  %0 = arith.index_castui %x : i128 to index
  %1 = arith.index_castui %0 : index to i128
  return %1 : i128
}

// CHECK-LABEL: @joined_constant_wraps(
// CHECK-NEXT: %c-97_i8 = arith.constant -97 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-56_i8 : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %c-97_i8 : i8
// CHECK-NEXT: return %0, %1 :
func.func @joined_constant_wraps(%x: i8) -> (i8, i8) {
  %big = arith.constant 100 : i8
  %small = arith.constant 3 : i8
  %0 = arith.addi %x, %big overflow<nsw> : i8
  %1 = arith.addi %0, %big overflow<nsw> : i8
  %2 = arith.addi %x, %small overflow<nuw> : i8
  %3 = arith.subi %2, %big overflow<nuw> : i8
  return %1, %3 : i8, i8
}

// CHECK-LABEL: @promise_of_outer_truncation(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 :
func.func @promise_of_outer_truncation(%x: i32) -> (i8) {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1 : i8
}

// CHECK-LABEL: @promise_after_signed_shift(
// CHECK-NEXT: %c8_i16 = arith.constant 8 : i16
// CHECK-NEXT: %0 = arith.shrui %arg0, %c8_i16 : i16
// CHECK-NEXT: %1 = arith.trunci %0 : i16 to i8
// CHECK-NEXT: return %1 :
func.func @promise_after_signed_shift(%x: i16) -> (i8) {
  %by = arith.constant 8 : i16
  %0 = arith.shrsi %x, %by : i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}

// CHECK-LABEL: @rounds_twice(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.truncf %0 : f32 to bf16
// CHECK-NEXT: return %1 :
func.func @rounds_twice(%x: i32) -> (bf16) {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  return %1 : bf16
}

// CHECK-LABEL: @sign_of_an_index(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0 : index
// CHECK-NEXT: %1 = arith.index_cast %0 : i1 to index
// CHECK-NEXT: return %1 :
func.func @sign_of_an_index(%x: index) -> (index) {
  %one = arith.constant 1 : index
  %r:2 = arith.mulsi_extended %x, %one : index
  return %r#1 : index
}

// CHECK-LABEL: @constant_predicate(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true :
func.func @constant_predicate(%x: i8) -> (i1) {
  %two = arith.constant 2.0 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf true, %0, %two : f32
  return %1 : i1
}
