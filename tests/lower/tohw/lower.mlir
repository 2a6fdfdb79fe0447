// What the hardware does is tested in tests/simulation.
// RUN: circt-opt %s --handshake-lower-extmem-to-hw | FileCheck %s --check-prefix=PORTS --implicit-check-not=memref
// RUN: circt-opt %s --handshake-lower-extmem-to-hw=wrap-esi | circt-opt | FileCheck %s --check-prefix=ESI
// RUN: circt-opt %s --handshake-lower-extmem-to-hw --handshake-materialize-forks-sinks --lower-handshake-to-hw \
// RUN:   | FileCheck %s --implicit-check-not=handshake. --implicit-check-not=arith.

// PORTS: @ports(%arg0: index, %arg1: i8, %arg2: none, ...) -> (none, i3, !hw.struct<address: i0, data: i8>)
// PORTS-SAME: argNames = ["i", "from_ld0.data", "to_st0.done"], resNames = ["out0", "from_ld0.addr", "to_st0"]
// ESI: esi.mem.ram @from i8 x 5
// ESI: hw.module @ports_esi_wrapper(in %i : !esi.channel<i64>, in %clock : !seq.clock, in %reset : i1, out out0 : !esi.channel<i0>)
// ESI-NEXT: esi.service.req <@from::@read>
// ESI: hw.bitcast %{{.*}} : (i3) -> ui3
handshake.func @ports(%idle: memref<2xi8>, %i: index, %from: memref<5xi8>, %to: memref<1xi8>) -> none {
  extmemory[ld = 0, st = 0] (%idle : memref<2xi8>) () {id = 0 : i32} : () -> ()
  %0:2 = extmemory[ld = 1, st = 0] (%from : memref<5xi8>) (%i) {id = 1 : i32} : (index) -> (i8, none)
  %1 = extmemory[ld = 0, st = 1] (%to : memref<1xi8>) (%0#0, %i) {id = 2 : i32} : (i8, index) -> none
  return %1 : none
}

// CHECK-LABEL: hw.module @arith_divsi_in_ui8_ui8_out_ui8(
// CHECK: comb.divs
// CHECK-LABEL: hw.module @arith_divui_in_ui8_ui8_out_ui8(
// CHECK: comb.divu
// CHECK-LABEL: hw.module @divide(
// CHECK: hw.instance "arith_divsi0"
handshake.func @divide(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.divsi %x, %y : i8
  %1 = arith.divui %x, %y : i8
  return %0, %1 : i8, i8
}

// The last operand of an array is element 0.
// CHECK-LABEL: hw.module @handshake_mux_in_ui2_ui8_ui8_ui8_out_ui8(
// CHECK: %[[FIRST:.*]], %{{.*}} = esi.unwrap.vr %in0
// CHECK: hw.array_create %{{.*}}, %{{.*}}, %[[FIRST]] : i8
handshake.func @choose(%s: i2, %x: i8) -> i8 {
  %0 = mux %s [%x, %x, %x] : i2, i8
  return %0 : i8
}

// CHECK-LABEL: hw.module @outer(
// CHECK-NEXT: hw.instance "inner" @choose(s: %s: !esi.channel<i2>, x: %x: !esi.channel<i8>, clock: %clk: !seq.clock, reset: %rst: i1)
hw.module @outer(in %clk: !seq.clock, in %rst: i1, in %s: !esi.channel<i2>, in %x: !esi.channel<i8>, out y: !esi.channel<i8>) {
  %0 = handshake.esi_instance @choose "inner" clk %clk rst %rst (%s, %x) : (!esi.channel<i2>, !esi.channel<i8>) -> !esi.channel<i8>
  hw.output %0 : !esi.channel<i8>
}
