// RUN: circt-opt %s --lower-cf-to-handshake --verify-execution 2>&1 | FileCheck %s --implicit-check-not=remark --implicit-check-not=' cf.' --implicit-check-not=memref.
// RUN: circt-opt %s --verify-execution --lower-cf-to-handshake='disable-task-pipelining source-constants' --handshake-remove-wires \
// RUN:   --handshake-split-merges --handshake-lock-functions --handshake-materialize-forks-sinks --handshake-insert-buffers 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SOURCES --implicit-check-not=remark
// SOURCES: = source

// CHECK-LABEL: handshake.func @both_edges({{.*}} none, ...) -> (i8, none)
// CHECK: %[[DECISION:.*]] = buffer [2] fifo
// CHECK: mux %[[DECISION]] [%falseResult{{.*}}, %trueResult{{.*}}] : i1, none
func.func @both_edges(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^join(%x, %x : i8, i8), ^join(%y, %x : i8, i8)
^join(%a: i8, %b: i8):
  %0 = arith.addi %a, %b : i8
  return %0 : i8
}

// The header is also where the branch meets, and the loop leaves when its condition is true.
// CHECK-LABEL: handshake.func @header_meets(
// CHECK: buffer [1] seq {{.*}} {initValues = [0]} : i1
func.func @header_meets(%c: i1, %x: i3) -> i3 {
  %one = arith.constant 1 : i3
  cf.cond_br %c, ^loop(%one : i3), ^other
^other:
  %two = arith.addi %one, %one : i3
  cf.br ^loop(%two : i3)
^loop(%i: i3):
  %next = arith.addi %i, %one : i3
  %found = arith.cmpi eq, %next, %x : i3
  cf.cond_br %found, ^done, ^loop(%next : i3)
^unreachable:
  cf.br ^done
^done:
  return %i : i3
}

// CHECK-LABEL: handshake.func @memories(
// CHECK-NEXT: memory[ld = 1, st = 1] {{.*}} {id = 2 : i32, lsq = false} : memref<2xi8>
// CHECK-NEXT: extmemory[ld = 2, st = 1] (%arg1 :
// CHECK-NEXT: extmemory[ld = 0, st = 0] (%arg0 :
func.func @memories(%unused: memref<3xi8>, %m: memref<2xi8>) -> i8 {
  %local = memref.alloc() : memref<2xi8>
  %0 = affine.load %m[0] : memref<2xi8>
  affine.store %0, %local[1] : memref<2xi8>
  cf.br ^next(%m : memref<2xi8>)
^next(%same: memref<2xi8>):
  %1 = affine.load %same[1] : memref<2xi8>
  affine.store %1, %m[0] : memref<2xi8>
  %2 = affine.load %local[1] : memref<2xi8>
  memref.dealloc %local : memref<2xi8>
  return %2 : i8
}

// CHECK-LABEL: handshake.func @returns_twice(
// CHECK: instance @both_edges
// CHECK-NOT: return
// CHECK: return
// CHECK-NEXT: }
func.func @returns_twice(%x: i8, %c: i1) -> i8 {
  cf.switch %x : i8, [default: ^other, 1: ^one]
^one:
  %0 = arith.constant 9 : i8
  %1 = call @both_edges(%c, %0, %x) : (i1, i8, i8) -> i8
  return %1 : i8
^other:
  return %x : i8
}
