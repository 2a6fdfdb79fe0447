// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @neutral_integers(
// CHECK-NEXT: return %arg0 :
func.func @neutral_integers(%x: i8) -> (i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %max = arith.constant 127 : i8
  %0 = arith.addi %x, %zero : i8
  %1 = arith.subi %0, %zero : i8
  %2 = arith.muli %1, %one : i8
  %3 = arith.divui %2, %one : i8
  %4 = arith.divsi %3, %one : i8
  %5 = arith.ceildivui %4, %one : i8
  %6 = arith.ceildivsi %5, %one : i8
  %7 = arith.floordivsi %6, %one : i8
  %8 = arith.andi %7, %ones : i8
  %9 = arith.ori %8, %zero : i8
  %10 = arith.xori %9, %zero : i8
  %11 = arith.shli %10, %zero : i8
  %12 = arith.shrui %11, %zero : i8
  %13 = arith.shrsi %12, %zero : i8
  %14 = arith.maxsi %13, %min : i8
  %15 = arith.minsi %14, %max : i8
  %16 = arith.maxui %15, %zero : i8
  %17 = arith.minui %16, %ones : i8
  return %17 : i8
}

// CHECK-LABEL: @neutral_floats(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: return %arg0, %0, %cst :
func.func @neutral_floats(%x: f32) -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %highest = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.addf %x, %minus_zero : f32
  %1 = arith.subf %0, %zero : f32
  %2 = arith.mulf %1, %one : f32
  %3 = arith.divf %2, %one : f32
  %4 = arith.maximumf %3, %lowest : f32
  %5 = arith.minimumf %4, %highest : f32
  %6 = arith.maxnumf %5, %nan : f32
  %7 = arith.minnumf %6, %nan : f32
  %kept = arith.addf %x, %zero : f32
  %gone = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %7, %kept, %gone : f32, f32, f32
}

// CHECK-LABEL: @absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c0_i8, %c0_i8, %c0_i8, %c-1_i8, %c-1_i8, %c0_i8 :
func.func @absorbed(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %not = arith.xori %x, %ones : i8
  %a = arith.muli %zero, %x : i8
  %b = arith.remui %x, %one : i8
  %c = arith.andi %x, %not : i8
  %d = arith.ori %not, %x : i8
  %e = arith.maxui %x, %ones : i8
  %f = arith.xori %x, %x : i8
  return %a, %b, %c, %d, %e, %f : i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @undone(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.divsi %0, %arg1 : i8
// CHECK-NEXT: %2 = arith.subi %c0_i8, %arg1 : i8
// CHECK-NEXT: return %arg0, %arg1, %arg0, %arg0, %1, %2 :
func.func @undone(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8) {
  %diff = arith.subi %x, %y : i8
  %a = arith.addi %y, %diff : i8
  %sum = arith.addi %x, %y : i8
  %b = arith.subi %sum, %x : i8
  %mixed = arith.xori %x, %y : i8
  %c = arith.xori %mixed, %y : i8
  %product = arith.muli %x, %y overflow<nuw> : i8
  %d = arith.divui %product, %y : i8
  %kept = arith.divsi %product, %y : i8
  %negated = arith.subi %diff, %x : i8
  return %a, %b, %c, %d, %kept, %negated : i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @dynamic_shape_has_no_zero(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: return %0 :
func.func @dynamic_shape_has_no_zero(%x: tensor<?xi8>) -> (tensor<?xi8>) {
  %r = arith.subi %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @constants(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %cst = arith.constant dense<[-4, 3]> : vector<2xi8>
// CHECK-NEXT: %1 = arith.remui %c9_i8, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.shli %c9_i8, %c9_i8 : i8
// CHECK-NEXT: return %cst, %1, %2, %0 :
func.func @constants() -> (vector<2xi8>, i8, i8, i8) {
  %v = arith.constant dense<[-7, 7]> : vector<2xi8>
  %two = arith.constant dense<2> : vector<2xi8>
  %zero = arith.constant 0 : i8
  %nine = arith.constant 9 : i8
  %floor = arith.floordivsi %v, %two : vector<2xi8>
  %by_zero = arith.remui %nine, %zero : i8
  %too_far = arith.shli %nine, %nine : i8
  %p = ub.poison : i8
  %poison = arith.addi %nine, %p : i8
  return %floor, %by_zero, %too_far, %poison : vector<2xi8>, i8, i8, i8
}

// CHECK-LABEL: @joined_constants(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c6_i8 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %c15_i8 overflow<nsw> : i8
// CHECK-NEXT: %2 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %1, %2 :
func.func @joined_constants(%x: i8, %y: i8) -> (i8, i8, i8) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.addi %x, %three : i8
  %1 = arith.subi %five, %0 : i8
  %2 = arith.subi %1, %five : i8
  %3 = arith.subi %three, %2 : i8
  %4 = arith.muli %x, %three overflow<nsw> : i8
  %5 = arith.muli %4, %five overflow<nsw, nuw> : i8
  %6 = arith.muli %y, %ones : i8
  %7 = arith.addi %6, %x : i8
  return %3, %5, %7 : i8, i8, i8
}

// CHECK-LABEL: @extended(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: %2 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %false, %arg0, %1, %2 :
func.func @extended(%x: i8, %y: i8) -> (i1, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %a:2 = arith.addui_extended %x, %zero : i8, i1
  %b:2 = arith.mului_extended %x, %one : i8
  %c:2 = arith.mulsi_extended %x, %one : i8
  %d:2 = arith.mulsi_extended %x, %y : i8
  return %a#1, %b#0, %c#1, %d#0 : i1, i8, i8, i8
}

// CHECK-LABEL: @integer_casts(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.extui %1 : i8 to i16
// CHECK-NEXT: %3 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: %4 = arith.shrui %arg2, %c24_i32 : i32
// CHECK-NEXT: %5 = arith.trunci %4 : i32 to i8
// CHECK-NEXT: return %0, %2, %3, %arg0, %5 :
func.func @integer_casts(%x: i8, %y: i8, %w: i32) -> (i32, i16, i1, i8, i8) {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i64
  %2 = arith.trunci %1 : i64 to i32
  %3 = arith.extui %y : i8 to i16
  %4 = arith.andi %0, %3 : i16
  %5 = arith.cmpi eq, %0, %3 : i16
  %6 = arith.index_castui %0 : i16 to index
  %7 = arith.index_castui %6 : index to i8
  %by = arith.constant 24 : i32
  %8 = arith.shrsi %w, %by : i32
  %9 = arith.trunci %8 : i32 to i8
  return %2, %4, %5, %7, %9 : i32, i16, i1, i8, i8
}

// CHECK-LABEL: @float_casts(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f64
// CHECK-NEXT: %0 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT: %1 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: %2 = arith.truncf %cst : f64 to f32
// CHECK-NEXT: %3 = arith.mulf %arg0, %arg0 : f16
// CHECK-NEXT: return %arg0, %0, %1, %2, %3 :
func.func @float_casts(%x: f16, %n: i32) -> (f16, f32, bf16, f32, f16) {
  %0 = arith.extf %x : f16 to f64
  %1 = arith.truncf %0 : f64 to f16
  %2 = arith.sitofp %n : i32 to f64
  %3 = arith.truncf %2 : f64 to f32
  %4 = arith.bitcast %x : f16 to i16
  %5 = arith.bitcast %4 : i16 to bf16
  %tenth = arith.constant 0.1 : f64
  %inexact = arith.truncf %tenth : f64 to f32
  %6 = arith.negf %x : f16
  %7 = arith.mulf %6, %6 : f16
  return %1, %3, %5, %inexact, %7 : f16, f32, bf16, f32, f16
}

// CHECK-LABEL: @comparisons(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c4_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %arg0, %c-4_i8 : i8
// CHECK-NEXT: return %0, %true, %1, %false, %true :
func.func @comparisons(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1) {
  %four = arith.constant 4 : i8
  %true = arith.constant true
  %0 = arith.cmpi slt, %four, %x : i8
  %1 = arith.xori %0, %true : i1
  %2 = arith.cmpi uge, %y, %y : i8
  %f = arith.sitofp %x : i8 to f32
  %between = arith.constant -4.5 : f32
  %beyond = arith.constant 127.5 : f32
  %3 = arith.cmpf ole, %f, %between : f32
  %4 = arith.cmpf oeq, %f, %between : f32
  %5 = arith.cmpf ult, %f, %beyond : f32
  return %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: @selects(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %c1_i8 : i8
// CHECK-NEXT: %1 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT: return %0, %1, %arg2 :
func.func @selects(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : i8
  %1 = arith.select %c, %0, %one : i8
  %2 = arith.select %c, %one, %zero : i8
  %same = arith.cmpi eq, %x, %y : i8
  %3 = arith.select %same, %x, %y : i8
  return %1, %2, %3 : i8, i8, i8
}
