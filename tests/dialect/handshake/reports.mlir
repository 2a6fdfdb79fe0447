// RUN: circt-opt %s --handshake-op-count | FileCheck %s --check-prefix=COUNT --match-full-lines
// RUN: circt-opt %s --handshake-print-dot | FileCheck %s --check-prefix=DOT --match-full-lines

// COUNT: // @triple
// COUNT-NEXT: // 2 arith.addi
// COUNT-NEXT: // 1 handshake.fork
// COUNT-NEXT: module {

// DOT: digraph "triple" {
// DOT: in0 [label="x\"", shape=diamond]
// DOT: u0 [label="fork"]
// DOT: in0 -> u0
// DOT: u2 -> out0
// DOT-NEXT: in1 -> out1 [style=dashed]
// DOT-NEXT: }
handshake.func @triple(%x: i8, %start: none) -> (i8, none) attributes {argNames = ["x\"", "start"]} {
  %0:3 = fork [3] %x : i8
  %1 = arith.addi %0#0, %0#1 : i8
  %2 = arith.addi %1, %0#2 : i8
  return %2, %start : i8, none
}
