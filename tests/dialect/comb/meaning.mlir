// RUN: circt-opt %s --canonicalize --verify-execution | FileCheck %s --implicit-check-not=comb.
// RUN: handshake-runner --top-level-function=chained %s | FileCheck %s --check-prefix=RESULT

// RESULT: 17 80 0 15 5
// CHECK-LABEL: func @chained
// CHECK: return %c17_i8, %c80_i8, %c0_i8, %c15_i8, %c5_i8
func.func @chained() -> (i8, i8, i8, i8, i8) {
  %a = hw.constant 2 : i8
  %b = hw.constant 5 : i8
  %c = hw.constant 10 : i8
  %d = hw.constant 8 : i8
  %0 = comb.add %a, %b, %c : i8
  %1 = comb.mul %a, %b, %d : i8
  %2 = comb.and %a, %b, %c : i8
  %3 = comb.or %a, %b, %c : i8
  %4 = comb.xor %a, %b, %a : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// Unlike arith's, these have a result at the edges.
// CHECK-LABEL: func @edges
// CHECK: return %c0_i8, %c0_i8, %c-1_i8, %c-128_i8, %c0_i8
func.func @edges() -> (i8, i8, i8, i8, i8) {
  %least = hw.constant -128 : i8
  %ones = hw.constant -1 : i8
  %0 = comb.shl %ones, %least : i8
  %1 = comb.shru %ones, %least : i8
  %2 = comb.shrs %least, %ones : i8
  %3 = comb.divs %least, %ones : i8
  %4 = comb.mods %least, %ones : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: func @signs
// CHECK: return %c124_i8, %c-3_i8, %c1_i8, %c-1_i8, %c-9_i8, %true, %false
func.func @signs() -> (i8, i8, i8, i8, i8, i1, i1) {
  %x = hw.constant -7 : i8
  %y = hw.constant 2 : i8
  %0 = comb.divu %x, %y : i8
  %1 = comb.divs %x, %y : i8
  %2 = comb.modu %x, %y : i8
  %3 = comb.mods %x, %y : i8
  %4 = comb.sub %x, %y : i8
  %5 = comb.icmp slt %x, %y : i8
  %6 = comb.icmp ult %x, %y : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i1, i1
}

// CHECK-LABEL: func @wires
// CHECK: return %c301_i12, %c2_i4, %c273_i12, %arg1, %arg0
func.func @wires(%x: i8, %y: i8, %p: i1) -> (i12, i4, i12, i8, i8) {
  %no = hw.constant false
  %high = hw.constant 1 : i4
  %low = hw.constant 45 : i8
  %0 = comb.concat %high, %low : i4, i8
  %1 = comb.extract %0 from 4 : (i12) -> i4
  %2 = comb.replicate %high : (i4) -> i12
  %3 = comb.mux %no, %x, %y : i8
  %4 = comb.mux %p, %x, %x : i8
  return %0, %1, %2, %3, %4 : i12, i4, i12, i8, i8
}

// Any value will do for a division by zero, and it does not stop the program.
// CHECK-LABEL: func @by_zero
// CHECK: return %c0_i8
func.func @by_zero() -> i8 {
  %zero = hw.constant 0 : i8
  %0 = comb.divu %zero, %zero : i8
  return %0 : i8
}
