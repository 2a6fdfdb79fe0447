// Only the top module dumps, and its dump has the others' signals.
// RUN: hlstool %s --dynamic-hw --sv-trace-iverilog --lowering-options=disallowLocalVariables,noAlwaysComb \
// RUN:   | FileCheck %s --implicit-check-not=dump
// CHECK: module top(
// CHECK: $dumpfile("./top.vcd");
// CHECK-NEXT: $dumpvars(0, top);

// RUN: not hlstool %s --dynamic-hw --ir --sv-trace-iverilog 2>&1 | FileCheck %s --check-prefix=IR
// IR: --sv-trace-iverilog needs --verilog or --split-verilog

// RUN: not hlstool %s --dynamic-hw --lowering-options=emittedLineLength=40 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: 'emittedLineLength=40' is not supported

func.func @top(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  return %twice : i32
}
