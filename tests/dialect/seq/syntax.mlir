// RUN: circt-opt %s --verify-roundtrip | FileCheck %s

// CHECK: hw.module @all(in %x : i8, in %p : i1, in %clock : !seq.clock) {
hw.module @all(in %x : i8, in %p : i1, in %clock : !seq.clock) {
  // CHECK-NEXT: %0 = seq.compreg %0, %clock : i8
  %0 = seq.compreg %0, %clock : i8
  // CHECK-NEXT: %rom = seq.hlmem @rom %clock, %p {contents = dense<[1, 2]> : tensor<2xi8>} : <2xi8>
  %rom = seq.hlmem @rom %clock, %p {contents = dense<[1, 2]> : tensor<2xi8>} : <2xi8>
  // CHECK-NEXT: %1 = seq.read %rom[%p] rden %p {latency = 1 : i64} : !seq.hlmem<2xi8>
  %1 = seq.read %rom[%p] rden %p {latency = 1 : i64} : !seq.hlmem<2xi8>
}
