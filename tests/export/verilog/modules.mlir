// RUN: hlstool %s --dynamic-hw --input-level=sv | FileCheck %s

hw.module.extern @"2nd.stage"(in %in: !esi.channel<!hw.struct<valid: i1, nothing: i0, n: i4>>)

// Clocking comes first, and keywords are avoided.
// CHECK: module module_0(
// CHECK-NEXT: input clock,
// CHECK-NEXT: input reset,
// CHECK-NEXT: input [3:0] wire_0,
// CHECK-NEXT: output [7:0] y
// CHECK: reg [3:0] count;
// CHECK: assign _add = count + wire_0 + 4'h1;
// CHECK: assign _icmp = $signed(count) < $signed(wire_0);
// CHECK: assign _concat = {count, (~count & wire_0)};
// CHECK: always @(posedge clock) begin
// CHECK-NEXT: count <= reset ? 4'h1 : _add;
// CHECK: _2nd_stage next(
// CHECK-NEXT: .in_valid_(chanOutput_valid_),
// CHECK-NEXT: .in_n(chanOutput_n),
// CHECK-NEXT: .in_valid(chanOutput_valid),
// CHECK-NEXT: .in_ready(chanOutput_ready)
hw.module @module(in %wire: i4, in %empty: i0, in %clock: !seq.clock, in %reset: i1, out y: i8) {
  %one = hw.constant 1 : i4
  %ones = hw.constant -1 : i4
  %count = seq.compreg sym @count %next, %clock reset %reset, %one : i4
  %next = comb.add %count, %wire, %one : i4
  %less = comb.icmp slt %count, %wire : i4
  %not = comb.xor %count, %ones : i4
  %masked = comb.and %not, %wire : i4
  %both = comb.concat %count, %empty, %masked : i4, i0, i4
  %fields = hw.struct_create (%less, %empty, %count) : !hw.struct<valid: i1, nothing: i0, n: i4>
  %channel, %ready = esi.wrap.vr %fields, %less : !hw.struct<valid: i1, nothing: i0, n: i4>
  hw.instance "next" @"2nd.stage"(in: %channel: !esi.channel<!hw.struct<valid: i1, nothing: i0, n: i4>>) -> ()
  hw.output %both : i8
}
