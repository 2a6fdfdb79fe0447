// RUN: mlir-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// Constants are shared and hoisted, but not out of a region that might be isolated.
// CHECK-LABEL: func @constants
// CHECK-NEXT:    %[[SEVEN:.*]] = arith.constant 7
// CHECK-NEXT:    "ext.use"(%[[SEVEN]])
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      "ext.use"(%[[SEVEN]])
// CHECK:         "ext.region"
// CHECK-NEXT:      arith.constant 7
func.func @constants(%p: i1) {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %sum = arith.addi %three, %four : i32
  "ext.use"(%sum) : (i32) -> ()
  scf.if %p {
    %seven = arith.constant 7 : i32
    "ext.use"(%seven) : (i32) -> ()
  }
  "ext.region"() ({
    %seven = arith.constant 7 : i32
    "ext.use"(%seven) : (i32) -> ()
  }) : () -> ()
  return
}

// The counter feeds only itself.
// CHECK-LABEL: func @dead_cycle
// CHECK-NEXT:    cf.br ^[[LOOP:bb[0-9]+]]{{$}}
// CHECK-NEXT:  ^[[LOOP]]:
// CHECK-NEXT:    "ext.more"
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]], ^
func.func @dead_cycle(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%i: i32):
  %next = arith.muli %i, %x : i32
  %more = "ext.more"() : () -> i1
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  return
}

// Nothing says which operand of an unknown branch feeds the argument.
// CHECK-LABEL: func @unknown_branch
// CHECK-NEXT:    "ext.jump"(%arg0)
// CHECK-NEXT:  ^bb1(%{{.*}}: i32)
func.func @unknown_branch(%x: i32) {
  "ext.jump"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// Folding the first branch cuts the loop off, and joining its blocks makes a sum its own operand.
// CHECK-LABEL: func @orphaned_loop
// CHECK-NEXT:    return %arg0
func.func @orphaned_loop(%x: i64, %p: i1) -> i64 {
  %no = arith.constant false
  %two = arith.constant 2 : i64
  cf.cond_br %no, ^head(%x : i64), ^done(%x : i64)
^head(%i: i64):
  %j = arith.addi %i, %two : i64
  cf.cond_br %p, ^done(%j : i64), ^latch
^latch:
  %k = arith.addi %j, %two : i64
  cf.br ^head(%k : i64)
^done(%r: i64):
  return %r : i64
}

// As in MLIR, a dead value that a loop carries stays only if it goes through a region.
// CHECK-LABEL: func @dead_cycles
// CHECK:       ^bb1(%[[KEPT:[0-9]+]]: i32):
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      arith.muli %[[KEPT]], %arg1
// CHECK-NOT:     arith.xori
// CHECK:         return
func.func @dead_cycles(%p: i1, %x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%a: i32, %b: i32):
  %next = scf.if %p -> i32 {
    %product = arith.muli %a, %x : i32
    scf.yield %product : i32
  } else {
    scf.yield %x : i32
  }
  %other = arith.xori %b, %x : i32
  cf.cond_br %p, ^loop(%next, %other : i32, i32), ^exit
^exit:
  return
}
