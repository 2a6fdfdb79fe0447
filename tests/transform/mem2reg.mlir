// RUN: mlir-opt %s --allow-unregistered-dialect --mem2reg | FileCheck %s

// CHECK-LABEL: func @loop
// CHECK-NEXT:    cf.br ^bb1(%arg1 : i32)
// CHECK-NEXT:  ^bb1(%[[V:.*]]: i32)
// CHECK-NEXT:    %[[NEXT:.*]] = arith.addi %[[V]], %[[V]]
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1(%[[NEXT]] : i32), ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return %[[NEXT]]
func.func @loop(%p: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.br ^head
^head:
  %v = memref.load %slot[] : memref<i32>
  %next = arith.addi %v, %v : i32
  memref.store %next, %slot[] : memref<i32>
  cf.cond_br %p, ^head, ^done
^done:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: func @escapes
// CHECK-NEXT:    memref.alloca
// CHECK:         memref.load
func.func @escapes() -> i32 {
  %slot = memref.alloca() : memref<i32>
  "ext.fill"(%slot) : (memref<i32>) -> ()
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// The store may not run.
// CHECK-LABEL: func @stored_in_region
// CHECK-NEXT:    memref.alloca
// CHECK:         memref.load
func.func @stored_in_region(%p: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  scf.if %p {
    memref.store %x, %slot[] : memref<i32>
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// Each round allocates anew, so no value goes around the loop.
// CHECK-LABEL: func @allocated_in_loop
// CHECK:       ^bb1:
// CHECK-NEXT:    %[[FRESH:.*]] = {{arith.constant|ub.poison}}
// CHECK:         "ext.use"(%[[FRESH]])
func.func @allocated_in_loop(%x: i32) {
  cf.br ^head
^head:
  %slot = memref.alloca() : memref<i32>
  cf.br ^body
^body:
  %v = memref.load %slot[] : memref<i32>
  "ext.use"(%v) : (i32) -> ()
  memref.store %x, %slot[] : memref<i32>
  cf.br ^head
}

// Stores meet at each rung, but only the meetings that a load can see get an argument.
// CHECK-LABEL: func @ladder
// CHECK:         cf.cond_br %{{.*}}, ^bb1, ^bb3(%[[X:arg1]] : i32)
// CHECK:         cf.cond_br %{{.*}}, ^bb2, ^bb4(%[[Y:arg2]] : i32)
// CHECK:       ^bb3(%[[FIRST:.*]]: i32):
// CHECK-NEXT:    cf.br ^bb4(%[[FIRST]] : i32)
// CHECK-NEXT:  ^bb4(%[[SECOND:.*]]: i32):
// CHECK-NEXT:    vector.print %[[SECOND]]
// CHECK:       ^bb5:
func.func @ladder(%p: i1, %x: i32, %y: i32) {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  cf.cond_br %p, ^second, ^undo_first
^second:
  memref.store %y, %m[] : memref<i32>
  cf.cond_br %p, ^third, ^undo_second
^third:
  cf.cond_br %p, ^undo_first, ^end
^undo_first:
  cf.br ^undo_second
^undo_second:
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32
  cf.br ^end
^end:
  return
}
