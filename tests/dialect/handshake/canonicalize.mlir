// RUN: circt-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @wires(
// CHECK-NEXT: return %arg0 :
handshake.func @wires(%x: i8, %s: index) -> i8 {
  %0 = br %x : i8
  %1, %unread = control_merge %0 : i8, index
  sink %unread : index
  %2 = mux %s [%1] : index, i8
  %3:2 = fork [2] %2 : i8
  return %3#1 : i8
}

// CHECK-LABEL: @forks(
// CHECK-NEXT: %0:3 = fork [3] %arg0
// CHECK-NEXT: return %0#0, %0#1, %0#2
handshake.func @forks(%x: i8) -> (i8, i8, i8) {
  %0:2 = fork [2] %x : i8
  %1:2 = fork [2] %0#1 : i8
  return %0#0, %1#0, %1#1 : i8, i8, i8
}

// A tree is fused at once, in whatever order it is written. A ring of forks has no root.
// CHECK-LABEL: @fork_tree(
// CHECK-NEXT: %0:4 = fork [4] %arg0
// CHECK-NEXT: %1:2 = fork [2] %2#0
// CHECK-NEXT: %2:2 = fork [2] %1#0
// CHECK-NEXT: return %0#2, %0#3, %0#0, %0#1, %1#1, %2#1
handshake.func @fork_tree(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %leaf:2 = fork [2] %left#0 : i8
  %left:2 = fork [2] %root#0 : i8
  %root:2 = fork [2] %x : i8
  %a:2 = fork [2] %b#0 : i8
  %b:2 = fork [2] %a#0 : i8
  return %leaf#0, %leaf#1, %root#1, %left#1, %a#1, %b#1 : i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @muxes(
// CHECK-NEXT: %0 = buffer [1] seq %arg0 {initValues
// CHECK-NEXT: %1 = mux %arg1 [%0, %arg0]
// CHECK-NEXT: return %arg0, %arg0, %1
handshake.func @muxes(%x: i8, %c: i1) -> (i8, i8, i8) {
  %yes, %no = cond_br %c, %x : i8
  %0 = mux %c [%no, %yes] : i1, i8
  %empty = buffer [1] seq %x : i8
  %1 = mux %c [%empty, %x] : i1, i8
  %full = buffer [1] seq %x {initValues = [0]} : i8
  %2 = mux %c [%full, %x] : i1, i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @sunk(
// CHECK-NEXT: return
handshake.func @sunk(%go: none) {
  %0 = constant %go {value = 1 : i8} : i8
  %1 = buffer [2] fifo %0 : i8
  sink %1 : i8
  return
}

// CHECK-LABEL: @feeds_itself(
// CHECK-NEXT: %0 = br %0
handshake.func @feeds_itself() -> i8 {
  %0 = br %1 : i8
  %1 = br %0 : i8
  return %0 : i8
}
