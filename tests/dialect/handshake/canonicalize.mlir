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
