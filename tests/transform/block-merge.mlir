// RUN: mlir-opt %s --allow-unregistered-dialect --canonicalize='enable-patterns=None region-simplify=aggressive' | FileCheck %s

// Two operands that differ in the same way share one new argument.
// CHECK-LABEL: func @differing_operands
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
// CHECK-NEXT:  ^bb1(%[[V:.*]]: i32)
// CHECK-NEXT:    return %[[V]], %[[V]]
// CHECK-NEXT:  }
func.func @differing_operands(%p: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %p, ^left, ^right
^left:
  return %x, %x : i32, i32
^right:
  return %y, %y : i32, i32
}

// Merging the last blocks makes those before them identical.
// CHECK-LABEL: func @chains
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb1
// CHECK-COUNT-2: "ext.step"
// CHECK-NOT:     "ext.step"
func.func @chains(%p: i1) {
  cf.cond_br %p, ^a1, ^b1
^a1:
  "ext.step"() : () -> ()
  cf.br ^a2
^a2:
  "ext.step"() : () -> ()
  return
^b1:
  "ext.step"() : () -> ()
  cf.br ^b2
^b2:
  "ext.step"() : () -> ()
  return
}

// ^first and ^again look alike, but ^head reads the argument of ^first.
// CHECK-LABEL: func @argument_escapes
// CHECK-COUNT-2: "ext.step"
func.func @argument_escapes(%p: i1, %x: i32, %y: i32) {
  cf.cond_br %p, ^first(%x : i32), ^first(%y : i32)
^first(%kept: i32):
  "ext.step"(%kept) : (i32) -> ()
  cf.br ^head
^head:
  %v = "ext.read"(%kept) : (i32) -> i32
  cf.cond_br %p, ^again(%v : i32), ^again(%x : i32)
^again(%other: i32):
  "ext.step"(%other) : (i32) -> ()
  cf.br ^head
}

// CHECK-LABEL: func @result_escapes
// CHECK-COUNT-2: "ext.make"
func.func @result_escapes() {
  cf.br ^first
^first:
  %kept = "ext.make"() : () -> i32
  cf.br ^head
^head:
  "ext.read"(%kept) : (i32) -> ()
  cf.br ^again
^again:
  %other = "ext.make"() : () -> i32
  cf.br ^head
}

// CHECK-LABEL: func @redundant_argument
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
// CHECK-NEXT:  ^bb1(%[[V:.*]]: i32)
// CHECK-NEXT:    return %arg1, %[[V]]
func.func @redundant_argument(%p: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %p, ^join(%x, %x : i32, i32), ^join(%x, %y : i32, i32)
^join(%same: i32, %either: i32):
  return %same, %either : i32, i32
}
