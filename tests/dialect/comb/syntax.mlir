// RUN: circt-opt %s --verify-roundtrip | FileCheck %s

// CHECK: hw.module @all(in %x : i8, in %p : i1) {
hw.module @all(in %x : i8, in %p : i1) {
  // CHECK-NEXT: %0 = comb.xor %x : i8
  %0 = comb.xor %x : i8
  // CHECK-NEXT: %1 = comb.divs bin %x, %0 : i8
  %1 = comb.divs bin %x, %0 : i8
  // CHECK-NEXT: %2 = comb.icmp bin sge %0, %1 : i8
  %2 = comb.icmp bin sge %0, %1 : i8
  // CHECK-NEXT: %3 = comb.mux bin %p, %0, %1 {note} : i8
  %3 = comb.mux bin %p, %0, %1 {note} : i8
  // CHECK-NEXT: %4 = comb.extract %x from 5 : (i8) -> i3
  %4 = comb.extract %x from 5 : (i8) -> i3
  // CHECK-NEXT: %5 = comb.concat %4, %p, %x : i3, i1, i8
  %5 = comb.concat %4, %p, %x : i3, i1, i8
  // CHECK-NEXT: %6 = comb.replicate %4 : (i3) -> i9
  %6 = comb.replicate %4 : (i3) -> i9
}
