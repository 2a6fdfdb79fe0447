// RUN: circt-opt %s --verify-roundtrip | FileCheck %s

// CHECK: handshake.func private @declared(i8, none, ...) -> i8 attributes {argNames = ["in0", "in1"], resNames = ["out0"]}
handshake.func private @declared(i8, none) -> i8

// CHECK: @units({{.*}}, ...) -> none attributes {argNames = ["x", "c", "go", "m"], resNames = ["out0"]}
handshake.func @units(%x: i8, %c: i1, %go: none, %m: memref<4xi8>) -> none {
  // CHECK-NEXT: %0:2 = fork [2] %arg0 : i8
  %f:2 = fork [2] %x : i8
  // CHECK-NEXT: %1:2 = lazy_fork [2] %0#0 : i8
  %l:2 = lazy_fork [2] %f#0 : i8
  // CHECK-NEXT: %2 = buffer [2] seq %3 {initValues = [1, 2]} : i8
  %b = buffer [2] seq %later {initValues = [1, 2]} : i8
  // CHECK-NEXT: %3 = merge %1#0, %2 : i8
  %later = merge %l#0, %b : i8
  // CHECK-NEXT: %result, %index = control_merge %arg0, %2 : i8, i1
  %r, %i = control_merge %x, %b : i8, i1
  // CHECK-NEXT: %4 = mux %index [%result, %arg0] : i1, i8
  %chosen = mux %i [%r, %x] : i1, i8
  // CHECK-NEXT: %trueResult, %falseResult = cond_br %arg1, %4 : i8
  %yes, %no = cond_br %c, %chosen : i8
  // CHECK-NEXT: %5 = br %trueResult : i8
  %on = br %yes : i8
  // CHECK-NEXT: sink %falseResult : i8
  sink %no : i8
  // CHECK-NEXT: %6 = source
  %s = source
  // CHECK-NEXT: %7 = never : index
  %n = never : index
  // CHECK-NEXT: %8 = constant %6 {value = 3 : index} : index
  %k = constant %s {value = 3 : index} : index
  // CHECK-NEXT: %9 = pack %5, %8 : tuple<i8, index>
  %p = pack %on, %k : tuple<i8, index>
  // CHECK-NEXT: %10:2 = unpack %9 : tuple<i8, index>
  %u:2 = unpack %p : tuple<i8, index>
  // CHECK-NEXT: %11:2 = sync %10#0, %arg2 : i8, none
  %y:2 = sync %u#0, %go : i8, none
  // CHECK-NEXT: %12 = instance @declared(%11#0, %11#1) : (i8, none) -> i8
  %called = instance @declared(%y#0, %y#1) : (i8, none) -> i8
  // CHECK-NEXT: %dataResult, %addressResults = load [%7] %13#0, %arg2 : index, i8
  %v, %from = load [%n] %e#0, %go : index, i8
  // CHECK-NEXT: %13:2 = extmemory[ld = 1, st = 0] (%arg3 : memref<4xi8>) (%addressResults) {id = 0 : i32} : (index) -> (i8, none)
  %e:2 = extmemory[ld = 1, st = 0] (%m : memref<4xi8>) (%from) {id = 0 : i32} : (index) -> (i8, none)
  // CHECK-NEXT: = store [%8] %dataResult, %13#1 : index, i8
  %w, %to = store [%k] %v, %e#1 : index, i8
  // CHECK-NEXT: %14 = memory[ld = 0, st = 1] ({{.*}}) {id = 1 : i32, lsq = false} : memref<4xi8>, (i8, index) -> none
  %stored = memory[ld = 0, st = 1] (%w, %to) {id = 1 : i32, lsq = false} : memref<4xi8>, (i8, index) -> none
  // CHECK-NEXT: %15 = join %14, %12 : none, i8
  %done = join %stored, %called : none, i8
  return %done : none
}
