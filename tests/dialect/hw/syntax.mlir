// The hw, comb, seq and esi operations that circuits are lowered to.
// RUN: circt-opt %s --verify-roundtrip | FileCheck %s

// CHECK: hw.module.extern private @inner(in %a.b : !esi.channel<i8>, out "c d" : i1)
hw.module.extern private @inner(in %a.b: !esi.channel<i8>, out "c d": i1)

// CHECK: hw.module @all(in %x : i8, in %two_words "two words" : i1, in %clock : !seq.clock, out y : i8) {
hw.module @all(in %x: i8, in %c "two words": i1, in %clock: !seq.clock, out y: i8) {
  // CHECK-NEXT: %c-1_i8 = hw.constant -1 : i8
  %k = hw.constant 255 : i8
  // CHECK-NEXT: %0 = comb.add bin %x, %x, %c-1_i8 : i8
  %0 = comb.add bin %x, %x, %k : i8
  // CHECK-NEXT: %1 = comb.icmp ult %0, %x : i8
  %1 = comb.icmp ult %0, %x : i8
  // CHECK-NEXT: %2 = hw.struct_create (%0, %1) : !hw.struct<n: i8, f: i1>
  %2 = hw.struct_create (%0, %1) : !hw.struct<n: i8, f: i1>
  // CHECK-NEXT: %n, %f = hw.struct_explode %2 : !hw.struct<n: i8, f: i1>
  %3:2 = hw.struct_explode %2 : !hw.struct<n: i8, f: i1>
  // CHECK-NEXT: %3 = hw.array_create %n, %x : i8
  %4 = hw.array_create %3#0, %x : i8
  // CHECK-NEXT: %4 = hw.array_get %3[%f] : !hw.array<2xi8>, i1
  %5 = hw.array_get %4[%3#1] : !hw.array<2xi8>, i1
  // CHECK-NEXT: %held = seq.compreg sym @held %4, %clock reset %f, %x : i8
  %6 = seq.compreg sym @held %5, %clock reset %3#1, %x : i8
  // CHECK-NEXT: %ram = seq.hlmem @ram %clock, %f : <2xi8>
  %ram = seq.hlmem @ram %clock, %3#1 : <2xi8>
  // CHECK-NEXT: seq.write %ram[%1] %held wren %f {latency = 1 : i64} : !seq.hlmem<2xi8>
  seq.write %ram[%1] %6 wren %3#1 {latency = 1} : !seq.hlmem<2xi8>
  // CHECK-NEXT: %5 = seq.read %ram[%1] {latency = 0 : i64} : !seq.hlmem<2xi8>
  %7 = seq.read %ram[%1] {latency = 0} : !seq.hlmem<2xi8>
  // CHECK-NEXT: %chanOutput, %ready = esi.wrap.vr %5, %1 : i8
  %channel, %ready = esi.wrap.vr %7, %1 : i8
  // CHECK-NEXT: = hw.instance "i" @inner(a.b: %chanOutput: !esi.channel<i8>) -> ("c d": i1)
  %8 = hw.instance "i" @inner(a.b: %channel: !esi.channel<i8>) -> ("c d": i1)
  hw.output %6 : i8
}
